import {
  condaPrefix,
  findPostgresBinaries,
  missingBinariesMessage,
} from '../../packages/local-postgres/dist/index.js';
import { installFromCondaForge } from './conda.mjs';
import { fail, isInstalled, run, say } from './run.mjs';

/** Finds PostgreSQL's binaries, or installs them, or ends with the command that would. */
export function ensurePostgresBinaries() {
  if (findPostgresBinaries()) return;
  // Someone who named a folder wants those binaries, and no install would be used in their place.
  const installers = process.env.BERTH_POSTGRES_BIN ? [] : [installWithConda, installWithApt];
  if (!installers.some((install) => install() && findPostgresBinaries())) {
    fail(missingBinariesMessage());
  }
}

function installWithConda() {
  return installFromCondaForge(condaPrefix(), ['postgresql']);
}

function installWithApt() {
  if (process.getuid?.() !== 0 || !isInstalled('apt-get')) return false;
  say('Installing PostgreSQL with apt-get. Berth does not use the system service that it adds.');
  const options = { env: { DEBIAN_FRONTEND: 'noninteractive' }, quiet: true };
  // One unreachable source fails the update, yet the package may well come from another.
  run('apt-get', ['update'], options);
  return run('apt-get', ['install', '--yes', '--no-install-recommends', 'postgresql'], options);
}
