// A release's example plugins are frozen in a folder, and later run unchanged against the present code.
import { execFile } from 'node:child_process';
import { cp, mkdtemp, readdir, readFile, rm, symlink, writeFile } from 'node:fs/promises';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { SDK_VERSION } from '@berth/sdk';
import pLimit from 'p-limit';
import { COMPAT, ROOT } from './paths.js';

const BERTH = join(ROOT, 'apps/cli/bin/berth.js');
const KINDS = ['strategy', 'filter', 'connector'];

const run = promisify(execFile);

/** Replaces the folder's content with the example package, the guide's plugins and new ones. */
export async function freezePlugins(folder: string): Promise<void> {
  await rm(folder, { recursive: true, force: true });
  await cp(join(ROOT, 'examples/bin-packing'), join(folder, 'bin-packing'), {
    recursive: true,
    filter: (path) => !/[/\\](node_modules|dist|README\.md)$/.test(path),
  });
  const guide = await readFile(join(ROOT, 'docs/reference/plugins.md'), 'utf8');
  for (const [name, source] of pluginsIn(guide)) {
    await writeFile(join(folder, `guide-${name}.mjs`), source);
  }
  for (const kind of KINDS) {
    const name = `new-${kind}`;
    await run(process.execPath, [BERTH, 'plugin', 'new', name, '--kind', kind], { cwd: folder });
    // Without this path of the checkout, the plugin's tests call the `berth` on the PATH.
    await rm(join(folder, name, '.berth-path'));
  }
}

/** The guide shows whole plugins, and single methods, which are given a plugin to stand in. */
function* pluginsIn(guide: string): Generator<[name: string, source: string]> {
  for (const [code] of guide.matchAll(/(?<=^```js\n).*?(?=^```)/gms)) {
    const method = /^\w+(?=\()/.exec(code)?.[0];
    if (code.startsWith('export default')) yield [/name: '(.+?)'/.exec(code)![1]!, code];
    else if (method) {
      const list = method === 'filter' ? 'filters' : 'strategies';
      const head = `name: 'guide', version: '1.0.0', sdk: '^${SDK_VERSION}'`;
      yield [method, `export default { ${head}, ${list}: [{ name: 'guide',\n${code}}] };\n`];
    }
  }
}

/**
 * What went wrong, for each plugin in the folder that fails. A package runs its own `npm test`, which
 * compiles it if it is TypeScript, and a single file goes through `berth plugin test`.
 */
export async function pluginBreaks(frozen: string): Promise<string[]> {
  const folder = await mkdtemp(join(tmpdir(), 'berth-compat-'));
  try {
    await cp(frozen, folder, { recursive: true });
    const names = await readdir(folder);
    // This stands in for an install of the present SDK, test kit, command and compiler.
    await symlink(join(COMPAT, 'node_modules'), join(folder, 'node_modules'));
    const breaks = await pLimit(availableParallelism()).map(names, (name) =>
      (name.endsWith('.mjs')
        ? run(process.execPath, [BERTH, 'plugin', 'test', name], { cwd: folder })
        : // The flag would otherwise be inherited from the caller, and skip the package's own build.
          run('npm', ['test', '--no-ignore-scripts'], { cwd: join(folder, name) })
      ).then(
        () => [],
        ({ stdout, stderr }) => [`${name} fails:\n${stdout}${stderr}`],
      ),
    );
    return breaks.flat();
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
