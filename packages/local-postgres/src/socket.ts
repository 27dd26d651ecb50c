import { chownSync, lstatSync, mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Account } from './account.js';
import { pathDigest } from './files.js';

/** Only names the socket file: no TCP port is opened. */
export const PORT = 5432;
export const SUPERUSER = 'berth';
export const DATABASE = 'berth';

const SOCKET_NAME = `.s.PGSQL.${PORT}`;
const MAX_SOCKET_PATH_BYTES = 100;

/**
 * The cluster's own folder, which is already private. When its path is too long for a socket, or
 * would need quoting, a folder in /tmp: not TMPDIR, which can be long and can change between runs.
 */
export function socketDirFor(clusterDir: string): string {
  const socketPath = join(clusterDir, SOCKET_NAME);
  const usable = /^[\w./-]+$/.test(socketPath) && socketPath.length <= MAX_SOCKET_PATH_BYTES;
  return usable ? clusterDir : `/tmp/berth-postgres-${pathDigest(clusterDir)}`;
}

/** Call only while no server runs. The folder's permissions are the only access control. */
export function prepareSocketDir(socketDir: string, account: Account | undefined): void {
  const created = mkdirSync(socketDir, { recursive: true, mode: 0o700 });
  if (created && account) chownSync(socketDir, account.uid, account.gid);

  const stats = lstatSync(socketDir);
  const owner = account?.uid ?? process.getuid?.();
  if (!stats.isDirectory() || stats.uid !== owner || (stats.mode & 0o077) !== 0) {
    throw new Error(
      `${socketDir} is to hold PostgreSQL's socket, so it must be a folder, not a link, ` +
        `that belongs to uid ${owner} and has mode 0700. Correct its owner and mode.`,
    );
  }
  rmSync(join(socketDir, `${SOCKET_NAME}.lock`), { force: true });
}

export function connectionUrl(socketDir: string, database: string): string {
  const host = encodeURIComponent(socketDir);
  // Naming the port and the SSL mode keeps PGPORT and PGSSLMODE from applying.
  return `postgresql://${SUPERUSER}@${host}:${PORT}/${encodeURIComponent(database)}?sslmode=disable`;
}
