// check | update | release [--breaking]. See docs/compatibility.md.
import { join } from 'node:path';
import { check, release, update } from './src/commands.mjs';
import { readSurface } from './src/surface.mjs';

const commands = new Map([
  ['check', check],
  ['update', update],
  ['release', release],
  ['release --breaking', (folder, surface) => release(folder, surface, { breaking: true })],
]);

const command = commands.get(process.argv.slice(2).join(' ') || 'check');
if (!command) {
  console.error('Usage: npm run compat -- [check | update | release [--breaking]]');
  process.exit(2);
}

const surface = await readSurface(join(import.meta.dirname, '..'));
const { passed, lines } = command(import.meta.dirname, surface);
console.log(lines.join('\n'));
process.exitCode = passed ? 0 : 1;
