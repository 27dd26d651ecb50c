import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, existsSync, openSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { spawnOptionsFor } from './account.js';
import type { Cluster } from './cluster.js';
import { readIfPresent } from './files.js';
import { isServerOf, removeStalePidFile, runningServer } from './pid-file.js';
import { PORT, prepareSocketDir } from './socket.js';

const POLL_MS = 25;
/** Crash recovery and the last checkpoint can both be slow. */
const PATIENCE_MS = 5 * 60_000;
const LEFTOVERS_WAIT_MS = 30_000;
const LEFTOVERS = /pre-existing shared memory block|lock file .* already exists/;
const LOG_TAIL_LINES = 15;

/** Adopts the server that already runs on this cluster, or starts one. */
export async function ensureServer(cluster: Cluster): Promise<void> {
  await waitUntil(cluster, 'finish starting or stopping', () => {
    return runningServer(cluster)?.ready ?? true;
  });
  const deadline = Date.now() + LEFTOVERS_WAIT_MS;
  while (!runningServer(cluster)?.ready) {
    const child = await launch(cluster);
    const exited = () => child.exitCode !== null || child.signalCode !== null;
    await waitUntil(cluster, 'start', () => exited() || runningServer(cluster)?.ready === true);
    if (!exited()) return;
    // A killed server's backends take a moment to notice, and Postgres will not start beside them.
    if (!LEFTOVERS.test(logTail(cluster)) || Date.now() > deadline) throw failure(cluster, 'start');
    await sleep(10 * POLL_MS);
  }
}

export async function stopServer(cluster: Cluster): Promise<void> {
  const server = runningServer(cluster);
  if (server) {
    // Postgres's fast shutdown: it ends the sessions, then writes a checkpoint.
    process.kill(server.pid, 'SIGINT');
    await waitUntil(cluster, 'stop', () => !isServerOf(cluster, server.pid));
  }
  if (cluster.socketDir !== cluster.dir) {
    rmSync(cluster.socketDir, { recursive: true, force: true });
  }
}

/** Not through pg_ctl, which passes paths through a shell and takes a zombie for a server. */
async function launch(cluster: Cluster): Promise<ChildProcess> {
  prepareSocketDir(cluster.socketDir, cluster.account);
  removeStalePidFile(cluster);
  if (existsSync(cluster.logFile)) renameSync(cluster.logFile, `${cluster.logFile}.old`);

  const settings = [
    'listen_addresses=',
    `port=${PORT}`,
    `unix_socket_directories=${cluster.socketDir}`,
    'unix_socket_permissions=0700',
    ...(cluster.durable ? [] : ['fsync=off', 'full_page_writes=off']),
  ];
  const args = ['-D', cluster.dir, ...settings.flatMap((setting) => ['-c', setting])];
  const log = openSync(cluster.logFile, 'a', 0o600);
  try {
    const child = spawn(join(cluster.binDir, 'postgres'), args, {
      ...spawnOptionsFor(cluster.account),
      // In a session of its own, Ctrl-C reaches only Berth, which stops Postgres once drained.
      detached: true,
      stdio: ['ignore', log, log],
    });
    await once(child, 'spawn');
    child.unref();
    return child;
  } finally {
    closeSync(log);
  }
}

async function waitUntil(cluster: Cluster, goal: string, reached: () => boolean): Promise<void> {
  const deadline = Date.now() + PATIENCE_MS;
  while (!reached()) {
    if (Date.now() > deadline) throw failure(cluster, `${goal} in ${PATIENCE_MS / 1000} s`);
    await sleep(POLL_MS);
  }
}

function failure(cluster: Cluster, goal: string): Error {
  return new Error(`PostgreSQL did not ${goal}. ${cluster.logFile} ends:\n${logTail(cluster)}`);
}

function logTail(cluster: Cluster): string {
  const log = readIfPresent(cluster.logFile) ?? '';
  return log.trimEnd().split('\n').slice(-LOG_TAIL_LINES).join('\n');
}
