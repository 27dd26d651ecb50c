import { join, resolve } from 'node:path';
import { accountFor } from './account.js';
import { binariesFor } from './binaries.js';
import { claim, withLock } from './claims.js';
import { type Cluster, ensureCluster } from './cluster.js';
import { clusterDirIn, prepareDataDir } from './data-dir.js';
import { ensureServer, stopServer } from './server.js';
import { connectionUrl, DATABASE, socketDirFor } from './socket.js';
import { supervise, type RestartListener } from './supervisor.js';

export interface LocalPostgresOptions {
  /** Berth's data folder, created if need be. The cluster goes in its subfolder `postgres`. */
  readonly dataDir: string;
  /** False turns fsync off, for tests. Ignored when the server is already running. */
  readonly durable?: boolean;
}

export interface LocalPostgres {
  /** A connection string to the database `berth`. Always the same for one data folder. */
  readonly url: string;
  /** A connection string to another database on this server. Does not create it. */
  urlFor(database: string): string;
  /** From now until `stop`, starts the server again whenever it dies. */
  keepRunning(listener: RestartListener): void;
  /** Stops the server, unless another live caller still uses it. Safe to repeat. */
  stop(): Promise<void>;
}

/**
 * Runs a PostgreSQL server that only this user can reach, creating it on first use.
 * Callers on one data folder share one server, in any process, and the last to leave stops it.
 */
export async function startLocalPostgres(options: LocalPostgresOptions): Promise<LocalPostgres> {
  const account = accountFor(clusterDirIn(resolve(options.dataDir)));
  const binDir = binariesFor(clusterDirIn(options.dataDir), account);
  const dataDir = prepareDataDir(options.dataDir, account);
  const dir = clusterDirIn(dataDir);
  const cluster: Cluster = {
    dir,
    socketDir: socketDirFor(dir),
    logFile: join(dataDir, 'postgres.log'),
    binDir,
    account,
    durable: options.durable ?? true,
  };
  const lockDir = join(dataDir, 'postgres.lock');

  const use = await withLock(lockDir, async () => {
    await ensureCluster(cluster);
    await ensureServer(cluster);
    return claim(join(dataDir, 'postgres.users'));
  });

  async function leave(): Promise<void> {
    use.release();
    if (use.otherPids().length === 0) await stopServer(cluster);
  }

  const stopped = new AbortController();
  let stopping: Promise<void> | undefined;
  return {
    url: connectionUrl(cluster.socketDir, DATABASE),
    urlFor: (database) => connectionUrl(cluster.socketDir, database),
    keepRunning: (listener) => void supervise(cluster, lockDir, stopped.signal, listener),
    stop() {
      stopped.abort();
      return (stopping ??= withLock(lockDir, leave));
    },
  };
}
