import { chmodSync, existsSync, mkdirSync, realpathSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { type Account, canExecute, unprivilegedAccount } from './account.js';
import { pathDigest, shellQuote } from './files.js';

const SYSTEM_DATA_DIR = '/var/lib/berth';

export function clusterDirIn(dataDir: string): string {
  return join(dataDir, 'postgres');
}

/**
 * `.berth` under `cwd`. As root, when Postgres's user cannot reach that (a clone under /root),
 * a folder under /var/lib/berth that is always the same for this `cwd`. Creates nothing.
 */
export function defaultDataDir(cwd: string): string {
  const local = resolve(cwd, '.berth');
  const account = unprivilegedAccount();
  // Existing data wins, so that a change of permissions never swaps in an empty database.
  if (!account || existsSync(clusterDirIn(local))) return local;
  const realCwd = realpathSync(cwd);
  const system = join(SYSTEM_DATA_DIR, pathDigest(realCwd));
  return existsSync(clusterDirIn(system)) || !canExecute(account, realCwd) ? system : local;
}

/** Creates the data folder, lets Postgres's user pass through it, and returns its real path. */
export function prepareDataDir(dataDir: string, account: Account | undefined): string {
  const missing = foldersDownTo(resolve(dataDir)).filter((folder) => !existsSync(folder));
  for (const folder of missing) {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    if (account) allowPassage(folder);
  }
  const realDir = realpathSync(dataDir);
  if (!statSync(realDir).isDirectory()) {
    throw new Error(`${realDir} is not a folder. Set BERTH_DATA_DIR to one.`);
  }
  if (account && !canExecute(account, realDir)) {
    requireOpenParents(realDir, account);
    allowPassage(realDir);
  }
  return realDir;
}

function requireOpenParents(dataDir: string, account: Account): void {
  const closed = foldersDownTo(dirname(dataDir)).find((folder) => !canExecute(account, folder));
  if (!closed) return;
  throw new Error(
    `PostgreSQL cannot run as root, and its user (uid ${account.uid}) cannot enter ${closed} ` +
      `to reach ${dataDir}. Set BERTH_DATA_DIR to a folder elsewhere, such as ${SYSTEM_DATA_DIR}; ` +
      `or run: chmod o+x ${shellQuote(closed)}; or run Berth as another user; or set DATABASE_URL.`,
  );
}

/** Others may pass through, but not list the folder. */
function allowPassage(folder: string): void {
  chmodSync(folder, statSync(folder).mode | 0o011);
}

function foldersDownTo(folder: string): string[] {
  const parent = dirname(folder);
  return parent === folder ? [folder] : [...foldersDownTo(parent), folder];
}
