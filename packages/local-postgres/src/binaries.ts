import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';
import { type Account, canExecute, spawnOptionsFor, unprivilegedAccount } from './account.js';
import { readIfPresent } from './files.js';
import { condaPrefix, missingBinariesMessage } from './installation.js';

const PROGRAMS = ['initdb', 'pg_ctl', 'postgres'];

/** Where Debian, PostgreSQL's RPMs and Homebrew keep one folder per version, off the PATH. */
const VERSIONED_INSTALLS = [
  { parent: '/usr/lib/postgresql', name: /^\d+$/ },
  { parent: '/usr', name: /^pgsql-\d+$/ },
  { parent: '/opt/homebrew/opt', name: /^postgresql@\d+$/ },
  { parent: '/usr/local/opt', name: /^postgresql@\d+$/ },
];

/** The folder with `initdb` and `pg_ctl` that a new cluster would use. */
export function findPostgresBinaries(): string | undefined {
  const account = unprivilegedAccount();
  return candidateFolders().find((folder) => hasServer(folder, account));
}

/** Binaries for this cluster: only those of the major version that made it can open it. */
export function binariesFor(clusterDir: string, account: Account | undefined): string {
  const installed = candidateFolders().filter((folder) => hasServer(folder, account));
  if (!installed[0]) throw new Error(missingBinariesMessage());
  const needed = readIfPresent(join(clusterDir, 'PG_VERSION'))?.trim();
  if (!needed) return installed[0];

  const matching = installed.find((folder) => majorVersion(folder, account) === needed);
  if (matching) return matching;
  const found = installed.map((folder) => `${majorVersion(folder, account)} in ${folder}`);
  throw new Error(
    `${clusterDir} holds data of PostgreSQL ${needed}, but Berth found only ${found.join(', ')}. ` +
      `Install PostgreSQL ${needed} and set BERTH_POSTGRES_BIN to its bin folder, ` +
      'convert the data with pg_upgrade, or set BERTH_DATA_DIR to a new folder to start afresh.',
  );
}

function candidateFolders(): string[] {
  const { BERTH_POSTGRES_BIN, PATH = '' } = process.env;
  if (BERTH_POSTGRES_BIN) return [resolve(BERTH_POSTGRES_BIN)];
  const pgConfig = spawnSync('pg_config', ['--bindir'], { encoding: 'utf8' });
  const folders = [
    ...(pgConfig.status === 0 ? [pgConfig.stdout.trim()] : []),
    ...VERSIONED_INSTALLS.flatMap(newestFirst),
    ...PATH.split(delimiter).filter(Boolean),
    join(condaPrefix(), 'bin'),
  ];
  return [...new Set(folders.map((folder) => resolve(folder)))];
}

function newestFirst({ parent, name }: { parent: string; name: RegExp }): string[] {
  if (!existsSync(parent)) return [];
  return readdirSync(parent)
    .filter((entry) => name.test(entry))
    .sort((a, b) => b.localeCompare(a, 'en', { numeric: true }))
    .map((entry) => join(parent, entry, 'bin'));
}

function hasServer(folder: string, account: Account | undefined): boolean {
  return (
    PROGRAMS.every((program) => existsSync(join(folder, program))) &&
    canExecute(account, join(folder, 'postgres'))
  );
}

function majorVersion(folder: string, account: Account | undefined): string {
  const options = { ...spawnOptionsFor(account), encoding: 'utf8' } as const;
  const { stdout } = spawnSync(join(folder, 'postgres'), ['--version'], options);
  return /\(PostgreSQL\) (\d+)/.exec(stdout)?.[1] ?? 'an unknown version';
}
