// check | update | release [--breaking] | fixture [--overwrite]. See docs/contributing/compatibility.md.
import { check, release, update, type Result } from './commands.js';
import { COMPAT } from './paths.js';
import { readSurface } from './surface.js';

// It loads the whole server, which the other commands do not need.
const fixture = async (overwrite: boolean) =>
  (await import('./fixture/make.js')).makeFixture({ overwrite });

const commands = new Map<string, () => Promise<Result>>([
  ['check', () => check(COMPAT, readSurface())],
  ['update', () => update(COMPAT, readSurface())],
  ['release', () => release(COMPAT, readSurface())],
  ['release --breaking', () => release(COMPAT, readSurface(), { breaking: true })],
  ['fixture', () => fixture(false)],
  ['fixture --overwrite', () => fixture(true)],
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
