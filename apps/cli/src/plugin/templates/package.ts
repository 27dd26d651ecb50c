// The files that every new plugin has.
import type { Template } from './template.js';

const BERTH_RUNNER = `// Runs Berth: the one that made this package while it is there, or else the one on the PATH.
import { execFile } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';

const cwd = new URL('..', import.meta.url);
const pointer = new URL('.berth-path', cwd);
const script = existsSync(pointer) ? readFileSync(pointer, 'utf8').trim() : '';
const [command, ...first] = existsSync(script) ? [process.execPath, script] : ['berth'];

/** Resolves to what the command prints with --json. */
export function berth(...args) {
  return new Promise((resolve, reject) => {
    execFile(command, [...first, ...args, '--json'], { cwd }, (error, stdout, stderr) => {
      if (stdout) resolve(stdout);
      else if (error?.code !== 'ENOENT') reject(new Error(stderr || error?.message));
      else reject(new Error('Put berth on the PATH, or the path of its script in .berth-path'));
    });
  }).then(JSON.parse);
}
`;

export function configurationOf(name: string, { configuration }: Template): string {
  return `plugins: [./${name}/index.js]\n${configuration}`;
}

function readme(name: string, template: Template): string {
  return `# ${name}

${template.purpose}

## Use

In a \`berth.yaml\` beside this folder:

\`\`\`yaml
${configurationOf(name, template)}
\`\`\`

Once the package is installed from a registry, list it as \`berth-plugin-${name}\` instead.

## Develop

The plugin is \`index.js\`. Raise the version in \`package.json\` whenever an answer could change.

\`\`\`sh
npm test              # the tests in test/
berth plugin test .   # the conformance suite alone
\`\`\`

The tests run the Berth that \`.berth-path\` names. Git ignores that file, so elsewhere they need
\`berth\` on the PATH.
`;
}

/** By path in the package. `berthScript` is the running command, for the package's tests to call. */
export function packageFiles(
  name: string,
  template: Template,
  berthScript: string,
): Record<string, string> {
  const manifest = {
    name: `berth-plugin-${name}`,
    version: '0.1.0',
    type: 'module',
    keywords: ['berth-plugin'],
    engines: { node: '>=20.19' },
    exports: './index.js',
    files: Object.keys(template.files).filter((path) => !path.startsWith('test/')),
    scripts: { test: 'node --test test/plugin.test.js' },
  };
  return {
    'package.json': `${JSON.stringify(manifest, null, 2)}\n`,
    'README.md': readme(name, template),
    '.gitignore': 'node_modules/\n.berth-path\n',
    '.berth-path': `${berthScript}\n`,
    'test/berth.js': BERTH_RUNNER,
    ...template.files,
  };
}
