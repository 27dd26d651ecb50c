import { runTurbo } from './pnpm.mjs';

if (!runTurbo(process.argv.slice(2))) process.exit(1);
