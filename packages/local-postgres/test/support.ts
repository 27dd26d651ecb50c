import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import pg from 'pg';
import { onTestFinished } from 'vitest';
import { startLocalPostgres } from '../src/index.js';

export const asRoot = process.getuid?.() === 0;

/** Mode 0700. In /tmp, since TMPDIR may be closed to the user that Postgres runs as. */
export function tempDir() {
  const dir = realpathSync(mkdtempSync('/tmp/berth-test-'));
  onTestFinished(() => rmSync(dir, { recursive: true, force: true, maxRetries: 5 }));
  return dir;
}

export async function start(dataDir, durable = false) {
  const postgres = await startLocalPostgres({ dataDir, durable });
  onTestFinished(() => postgres.stop());
  return postgres;
}

export async function query(url, sql) {
  const client = new pg.Client(url);
  await client.connect();
  try {
    return (await client.query(sql)).rows;
  } finally {
    await client.end();
  }
}

export const writeNote = (url) => query(url, "CREATE TABLE notes AS SELECT 'kept' AS note");
export const readNote = async (url) => (await query(url, 'SELECT note FROM notes'))[0].note;

export const pidFile = (dataDir) => join(dataDir, 'postgres', 'postmaster.pid');
export const serverPid = (dataDir) => Number.parseInt(readFileSync(pidFile(dataDir), 'utf8'));

/** A process in a group of its own, like a command in a terminal. */
export function spawnInGroup(command, args) {
  const child = spawn(command, args, { detached: true, stdio: ['ignore', 'pipe', 'inherit'] });
  onTestFinished(() => void child.kill('SIGKILL'));
  return child;
}

/** Another Berth process. It prints its url, and on SIGINT queries once more before it stops. */
export function spawnBerth(dataDir) {
  return spawnInGroup(process.execPath, [join(import.meta.dirname, 'berth-process.mjs'), dataDir]);
}

export async function nextLine(child) {
  return String((await once(child.stdout, 'data'))[0]).trim();
}

export async function killHard(child) {
  child.kill('SIGKILL');
  await once(child, 'exit');
}
