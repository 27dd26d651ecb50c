import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { loadSetup } from '@berth/host';
import { startLocalPostgres } from '@berth/local-postgres';
import pg from 'pg';
import { afterAll, beforeAll, expect, inject, onTestFinished, vi } from 'vitest';
import * as threads from '../../src/platform/threads.js';
import { openDatabase } from '../../src/store/postgres/data-source.js';
import { startServer } from '../../src/index.js';
import { ADMIN_TOKEN, clientFor } from './client.js';

async function runSql(connectionString, text, values = []) {
  const client = new pg.Client({ connectionString });
  await client.connect();
  try {
    return (await client.query(text, values)).rows;
  } finally {
    await client.end();
  }
}

/** It asks less and less often, since a long wait would otherwise keep a core busy. */
export function eventually(read) {
  let tries = 0;
  const later = () => sleep(Math.min(500, 40 * tries++)).then(read);
  return expect.poll(later, { timeout: 50_000, interval: 50 });
}

/** A worker runs one file at a time, so its files take turns on one data folder, made and migrated once. */
let dataDir;

async function resetDatabases(postgres) {
  const names = (await runSql(postgres.url, 'SELECT datname FROM pg_database')).map(
    ({ datname }) => datname,
  );
  for (const name of names.filter((one) => /^(world_|draft$)/.test(one)))
    await runSql(postgres.url, `DROP DATABASE ${name} WITH (FORCE)`);
  if (names.includes('migrated')) return;
  await runSql(postgres.url, 'CREATE DATABASE draft');
  await (await openDatabase(postgres.urlFor('draft'))).destroy();
  await runSql(postgres.url, 'ALTER DATABASE draft RENAME TO migrated');
}

/** Gives a test file a Postgres to itself, and each test a fresh database with servers on it. */
export function useWorlds() {
  let folder;
  let postgres;
  let count = 0;
  const startPostgres = async () => {
    postgres = await startLocalPostgres({ dataDir, durable: false });
  };

  beforeAll(async () => {
    folder = await mkdtemp(join(tmpdir(), 'berth-api-'));
    dataDir ??= await mkdtemp(join(inject('runFolder'), 'pg-'));
    await startPostgres();
    await resetDatabases(postgres);
  });
  afterAll(async () => {
    await postgres?.stop();
    await rm(folder, { recursive: true, force: true });
  });

  return async function newWorld({ migrated = true } = {}) {
    const name = `world_${++count}`;
    await runSql(postgres.url, `CREATE DATABASE ${name} ${migrated ? 'TEMPLATE migrated' : ''}`);
    const databaseUrl = postgres.urlFor(name);
    let skipped = 0;
    const logLines = [];

    const write = async (file, text) => {
      await writeFile(join(folder, file), text);
      return join(folder, file);
    };

    async function serve(config = {}, options = {}) {
      vi.spyOn(threads, 'workerFile').mockImplementation((path) =>
        join(inject('bundle'), 'apps/api/dist', path),
      );
      const setup = await loadSetup({
        configPath: await write(`${++count}.json`, JSON.stringify(config)),
      });
      const server = await startServer({
        setup,
        databaseUrl,
        adminToken: ADMIN_TOKEN,
        host: '127.0.0.1',
        port: 0,
        logLevel: 'trace',
        logStream: { write: (line) => logLines.push(line) },
        skippedMs: () => skipped,
        ...options,
      });
      let stopping;
      const stop = () => (stopping ??= server.close().then(() => setup.close()));
      onTestFinished(stop);
      return {
        ...clientFor(server.url),
        url: server.url,
        stop,
        reload: async (next) => {
          const configPath = await write(`${++count}.json`, JSON.stringify(next));
          const loading = loadSetup({ configPath });
          await server.reload(loading);
          onTestFinished(async () => (await loading).close());
        },
        as: (token) => clientFor(server.url, token),
      };
    }

    const sql = (text, values = []) => runSql(databaseUrl, text, values);
    /** Runs on another database of the same Postgres, and so can do anything to the world's. */
    const admin = (text) => runSql(postgres.url, text);
    const endSessions = () =>
      admin(
        `SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = '${name}'`,
      );
    return {
      name,
      admin,
      endSessions,
      databaseUrl,
      serve,
      write,
      sql,
      logLines,
      skip: (seconds) => (skipped += seconds * 1000),
      /** But for those of setting up. */
      eventTypes: async () =>
        (
          await sql(
            "SELECT type FROM log_entries WHERE type NOT IN ('policy.changed', 'token.created') ORDER BY sequence",
          )
        ).map(({ type }) => type),
      stopPostgres: () => postgres.stop(),
      startPostgres,
    };
  };
}
