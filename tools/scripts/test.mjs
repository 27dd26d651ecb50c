// Runs every test. With arguments, which go to vitest, it leaves out the suites against real programs.
import { run } from './run.mjs';

const args = process.argv.slice(2);
const passed =
  run(process.execPath, ['node_modules/vitest/vitest.mjs', 'run', ...args]) &&
  (args.length > 0 || run(process.execPath, ['--import=tsx', 'tools/scripts/integration.ts']));
process.exit(passed ? 0 : 1);
