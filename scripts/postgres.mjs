import { spawnSync } from 'node:child_process';
import {
  condaPrefix,
  findPostgresBinaries,
  missingBinariesMessage,
} from '../packages/local-postgres/dist/index.js';
import { fail, run, say } from './run.mjs';

/** Finds PostgreSQL's binaries, or installs them, or ends with the command that would. */
export function ensurePostgresBinaries() {
  if (findPostgresBinaries()) return;
  // Someone who named a folder wants those binaries, and no install would be used in their place.
  const installers = process.env.BERTH_POSTGRES_BIN ? [] : [installFromCondaForge, installWithApt];
  if (!installers.some((install) => install() && findPostgresBinaries())) {
    fail(missingBinariesMessage());
  }
}

function installFromCondaForge() {
  // micromamba's own installer defines a shell function, and leaves the program's path here.
  const micromamba = ['micromamba', process.env.MAMBA_EXE].find(isInstalled);
  if (!micromamba) return false;
  say(`Installing conda-forge's PostgreSQL in ${condaPrefix()}`);
  // Under root, another user runs these files: they must be readable, and not links into /root.
  process.umask(0o022);
  const target = ['--prefix', condaPrefix(), '--always-copy'];
  const source = ['--override-channels', '-c', 'conda-forge', 'postgresql'];
  return run(micromamba, ['create', '--yes', ...target, ...source], { quiet: true });
}

function installWithApt() {
  if (process.getuid?.() !== 0 || !isInstalled('apt-get')) return false;
  say('Installing PostgreSQL with apt-get. Berth does not use the system service that it adds.');
  const options = { env: { DEBIAN_FRONTEND: 'noninteractive' }, quiet: true };
  // One unreachable source fails the update, yet the package may well come from another.
  run('apt-get', ['update'], options);
  return run('apt-get', ['install', '--yes', '--no-install-recommends', 'postgresql'], options);
}

function isInstalled(program) {
  return Boolean(program) && spawnSync(program, ['--version']).status === 0;
}
