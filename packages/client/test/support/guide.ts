import { execFile, spawnSync } from 'node:child_process';
import { mkdir, mkdtemp, readFile, rm, symlink, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { onTestFinished } from 'vitest';

const root = join(import.meta.dirname, '../../../..');
const guide = await readFile(join(root, 'docs/first-hour/platform-engineer.md'), 'utf8');

export const hasShellTools = ['bash', 'curl', 'jq'].every(
  (tool) => spawnSync(tool, ['--version']).status === 0,
);

/** The guide's blocks in one language, as one program. */
function snippets(language) {
  const blocks = guide.matchAll(new RegExp(`^\`\`\`${language}\\r?\\n(.*?)^\`\`\``, 'gms'));
  return [...blocks].map(([, code]) => code).join('\n');
}

/** Gives the lines that it prints. */
async function run(program, args, variables = {}) {
  const env = { PATH: process.env.PATH, ...variables };
  const { stdout } = await promisify(execFile)(program, args, { env }).catch((error) => {
    throw new Error(`${program} failed:\n${error.stdout}${error.stderr}`);
  });
  return stdout.trim().split('\n');
}

/** `prelude` stands for the reader's own code. */
export const runShell = (prelude, variables) =>
  run('bash', ['-euo', 'pipefail', '-c', `${prelude}\n${snippets('sh')}`], variables);

/** Compiles it strictly, in a project of its own, and runs it. */
export async function runTypeScript(prelude, variables) {
  const folder = await mkdtemp(join(tmpdir(), 'berth-guide-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  await mkdir(join(folder, 'node_modules/@berth'), { recursive: true });
  await symlink(join(root, 'packages/client'), join(folder, 'node_modules/@berth/client'));
  const compilerOptions = {
    module: 'NodeNext',
    lib: ['ES2023'],
    types: ['node'],
    typeRoots: [join(root, 'node_modules/@types')],
    strict: true,
    skipLibCheck: true,
  };
  await writeFile(join(folder, 'tsconfig.json'), JSON.stringify({ compilerOptions }));
  await writeFile(join(folder, 'cmp.mts'), `${prelude}\n${snippets('ts')}`);
  await run(join(root, 'node_modules/.bin/tsc'), ['-p', folder]);
  return run(process.execPath, [join(folder, 'cmp.mjs')], variables);
}
