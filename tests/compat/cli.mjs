// check | update | release [--breaking] | fixture [--overwrite]. See docs/compatibility.md.
import { join } from 'node:path';
import { check, release, update } from './src/commands.mjs';
import { readSurface } from './src/surface.mjs';

const onSurface = (command, options) => async () =>
  command(import.meta.dirname, await readSurface(join(import.meta.dirname, '../..')), options);
// It loads the whole server, which the other commands do not need.
const fixture = (options) => async () =>
  (await import('./src/fixture/make.mjs')).makeFixture(options);

const commands = new Map([
  ['check', onSurface(check)],
  ['update', onSurface(update)],
  ['release', onSurface(release)],
  ['release --breaking', onSurface(release, { breaking: true })],
  ['fixture', fixture()],
  ['fixture --overwrite', fixture({ overwrite: true })],
]);

const command = commands.get(process.argv.slice(2).join(' ') || 'check');
if (!command) {
  console.error(
    'Usage: npm run compat -- [check | update | release [--breaking] | fixture [--overwrite]]',
  );
  process.exit(2);
}

const { passed, lines } = await command();
console.log(lines.join('\n'));
process.exitCode = passed ? 0 : 1;
