// Runs turbo under the pinned pnpm, which turbo has to find on PATH.
import { runPnpm } from './pnpm.mjs';

runPnpm('exec', 'turbo', ...process.argv.slice(2));
