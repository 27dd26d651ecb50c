// Runs every test. With arguments, which go to vitest, it leaves out the suites against real programs.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { root } from './run.mjs';

const args = process.argv.slice(2);
const node = (nodeArgs, stdio) => spawn(process.execPath, nodeArgs, { cwd: root, stdio });
const passes = async (child) => (await once(child, 'close'))[0] === 0;

const usual = passes(node(['node_modules/vitest/vitest.mjs', 'run', ...args], 'inherit'));
const results = await Promise.all(args.length > 0 ? [usual] : [usual, integration()]);
process.exitCode = results.every(Boolean) ? 0 : 1;

/** These suites mostly wait, so they run beside the others. Their output comes last. */
async function integration() {
  const child = node(['--import=tsx', 'tools/scripts/integration.ts'], 'pipe');
  const output = [];
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => output.push(text));
  const [passed] = await Promise.all([passes(child), usual]);
  process.stdout.write(Buffer.concat(output));
  return passed;
}
