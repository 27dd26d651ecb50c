// Follows a page of the manual as its reader would. A fenced block is one of these:
// - `sh`: commands, which have to succeed. Their variables and functions last to the end of the page,
//   and DECISION_ID stands for the decision that was last printed.
// - `text`: lines that the commands before it print, in this order. "…" stands for any text.
// - any block whose first line is a comment with a file's name: a file to save.
// Other blocks are not run, so `bash` is for commands that need a real backend or a registry.
import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { inject } from 'vitest';

const root = join(import.meta.dirname, '../../..');

const DEFAULT_URL = 'http://127.0.0.1:4000';
const RESTART = 'npm start -- --demo\n';
const BLOCK = /^```(\w+)\n(.*?)^```/gms;
const FILE_NAME = /^(?:#|\/\/) ([\w/-]+\.\w+)\n/;

export const hasShellTools = ['bash', 'curl', 'jq'].every(
  (tool) => spawnSync(tool, ['--version']).status === 0,
);

/** The pages' alias for `berth` has no effect in a script, so this function is what they call. */
const COMMANDS = `berth() { "${process.execPath}" "${inject('bundle')}/apps/cli/bin/berth.js" "$@"; }
npx() { "${root}/node_modules/.bin/$1" "\${@:2}"; }`;

const linesOf = (text) =>
  text
    .split('\n')
    .map((line) => line.trim().replace(/\s+/g, ' '))
    .filter(Boolean);

/** The lines of `shown` that `printed` lacks, or has in another order. */
export function untrueLines(shown, printed) {
  let rest = linesOf(printed);
  return linesOf(shown).filter((line) => {
    const escaped = line.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&');
    const pattern = new RegExp(`^${escaped.replaceAll('…', '.*')}$`);
    const at = rest.findIndex((one) => pattern.test(one));
    rest = rest.slice(at + 1);
    return at < 0;
  });
}

/**
 * Runs the page in the folder of `server`, which has to have been started with a `berth.yaml`.
 * Returns the results that the page shows wrongly, and throws when a command fails.
 */
export async function follow(page, workspace, server) {
  const text = readFileSync(join(root, 'docs', page), 'utf8').replaceAll(DEFAULT_URL, server.url);
  // It carries the environment from block to block, so nobody else may read it.
  writeFileSync(join(workspace.folder, '.shell'), COMMANDS, { mode: 0o600 });
  const results = [];
  let [printed, decisionId] = ['', ''];
  for (const [, language, code] of text.matchAll(BLOCK)) {
    const file = FILE_NAME.exec(code)?.[1];
    if (file) workspace.write(file, code);
    // A reload reads the same file as a restart, in a fraction of the time.
    else if (code === RESTART) await server.reload();
    else if (language === 'text') results.push({ untrue: untrueLines(code, printed), printed });
    else if (language === 'sh') {
      const typed = code.replaceAll('DECISION_ID', decisionId);
      const script = `exec 2>&1; set -aeo pipefail; . ./.shell\n${typed}{ export -p; declare -f; } >.shell`;
      const { code: status, stdout } = await workspace.shell(script, { BERTH_URL: server.url });
      if (status !== 0) throw new Error(`${page} failed at:\n${typed}\n${stdout}`);
      printed = stdout;
      decisionId = /Stored as decision ([\w-]+)/.exec(stdout)?.[1] ?? decisionId;
    }
  }
  return results.filter(({ untrue }) => untrue.length > 0);
}

/** Makes the workspace a strict TypeScript project that has the client installed. */
export function installClient(workspace) {
  const scope = join(workspace.folder, 'node_modules/@berth');
  mkdirSync(scope, { recursive: true });
  symlinkSync(join(root, 'packages/client'), join(scope, 'client'));
  const compilerOptions = {
    module: 'NodeNext',
    lib: ['ES2023'],
    types: ['node'],
    typeRoots: [join(root, 'node_modules/@types')],
    strict: true,
    skipLibCheck: true,
    noEmit: true,
  };
  workspace.write('tsconfig.json', { compilerOptions, include: ['*.mts'] });
}

export const typeCheck = (workspace) => workspace.shell(`${COMMANDS}\nnpx tsc`);
