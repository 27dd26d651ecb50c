// Takes a fresh clone to a built one. Run again, it does only what has changed, and works offline.
//   --postgres            also needs PostgreSQL's binaries, unless DATABASE_URL is set
//   --postgres-for-tests  always needs them
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runPnpm, runTurbo } from './pnpm.mjs';
import { fail, root, say } from './run.mjs';

requireSupportedNode();
installDependencies();
build();
if (needsPostgres(process.argv.slice(2))) {
  // It imports a package that exists only once built.
  const { ensurePostgresBinaries } = await import('./postgres.mjs');
  ensurePostgresBinaries();
}

function requireSupportedNode() {
  const { engines } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
  const oldest = engines.node.replace('>=', '');
  if (process.versions.node.localeCompare(oldest, 'en', { numeric: true }) < 0) {
    fail(`Berth needs Node ${oldest} or later, and this is Node ${process.versions.node}.`);
  }
}

function installDependencies() {
  say('Installing dependencies');
  const flags = [
    '--frozen-lockfile',
    // The build needs the dev dependencies, which NODE_ENV=production would leave out.
    '--prod=false',
    '--config.confirm-modules-purge=false',
    // This shortcut watches the manifests, and could miss a pull that changes only the lockfile.
    `--config.optimistic-repeat-install=${isLockfileInstalled()}`,
  ];
  if (!runPnpm(['install', ...flags], { quiet: true })) fail('Could not install the dependencies.');
}

function isLockfileInstalled() {
  const installed = join(root, 'node_modules', '.pnpm', 'lock.yaml');
  const wanted = join(root, 'pnpm-lock.yaml');
  return existsSync(installed) && readFileSync(installed).equals(readFileSync(wanted));
}

function build() {
  say('Building');
  const args = ['run', 'build', '--output-logs=errors-only'];
  if (!runTurbo(args, { quiet: true })) fail('The build failed.');
}

function needsPostgres(flags) {
  if (flags.includes('--postgres-for-tests')) return true;
  return flags.includes('--postgres') && !process.env.DATABASE_URL;
}
