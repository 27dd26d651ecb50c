import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { chown, mkdtemp, open, readdir, rename, rm } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { type Account, spawnOptionsFor } from './account.js';
import { DATABASE, SUPERUSER } from './socket.js';

/** A PostgreSQL cluster on disk, and how to run it. */
export interface Cluster {
  readonly dir: string;
  readonly socketDir: string;
  readonly logFile: string;
  readonly binDir: string;
  readonly account: Account | undefined;
  readonly durable: boolean;
}

/**
 * Builds the cluster in a draft folder and renames it when complete. So an interrupted attempt
 * leaves only a draft, and the folder that may hold real data is never deleted.
 */
export async function ensureCluster(cluster: Cluster): Promise<void> {
  const draftPrefix = `${cluster.dir}.initdb-`;
  await removeDrafts(draftPrefix);
  if (existsSync(join(cluster.dir, 'PG_VERSION'))) return;
  if (existsSync(cluster.dir) && (await readdir(cluster.dir)).length > 0) {
    throw new Error(
      `${cluster.dir} has files but no PG_VERSION, so it is not a whole PostgreSQL cluster. ` +
        'Restore it from a backup, or move it away to start afresh.',
    );
  }

  const draft = await mkdtemp(draftPrefix);
  if (cluster.account) await chown(draft, cluster.account.uid, cluster.account.gid);
  await initialise(cluster, draft);
  await rename(draft, cluster.dir);
  if (cluster.durable) await syncFolder(dirname(cluster.dir));
}

async function initialise(cluster: Cluster, draft: string): Promise<void> {
  const identity = [`--username=${SUPERUSER}`, '--auth-local=trust', '--auth-host=reject'];
  const text = ['--encoding=UTF8', '--locale=C'];
  const noSync = cluster.durable ? [] : ['--no-sync'];
  await run(cluster, 'initdb', ['-D', draft, ...identity, ...text, ...noSync]);

  const settings = ['-c', 'exit_on_error=on', '-c', `fsync=${cluster.durable}`];
  const singleUser = ['--single', '-D', draft, ...settings, 'postgres'];
  await run(cluster, 'postgres', singleUser, `CREATE DATABASE ${DATABASE}\n`);
}

/** A failure's message holds the command and what it wrote to stderr. */
async function run(cluster: Cluster, program: string, args: string[], input = ''): Promise<void> {
  const path = join(cluster.binDir, program);
  const running = promisify(execFile)(path, args, spawnOptionsFor(cluster.account));
  // A program that exits without reading breaks the pipe; its exit status is the better report.
  running.child.stdin?.on('error', () => undefined).end(input);
  await running;
}

async function removeDrafts(draftPrefix: string): Promise<void> {
  const parent = dirname(draftPrefix);
  const drafts = (await readdir(parent)).filter((name) => name.startsWith(basename(draftPrefix)));
  // An orphaned initdb may still be writing to one, which then goes at the next start.
  await Promise.allSettled(drafts.map((name) => rm(join(parent, name), { recursive: true })));
}

async function syncFolder(folder: string): Promise<void> {
  const handle = await open(folder);
  await handle.sync().finally(() => handle.close());
}
