// Servers in the benchmark's own process, whose memory and tables it can look into.
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { startServer } from '@berth/api';
import { loadSetup } from '@berth/host';
import { startLocalPostgres, type LocalPostgres } from '@berth/local-postgres';
import pg from 'pg';
import { apiAt, TOKEN } from './api.js';
import { defer, temporaryFolder } from './clean-up.js';

export type InProcessServer = Awaited<ReturnType<typeof serve>>;

/** With fsync off. */
export async function startPostgres(): Promise<LocalPostgres> {
  const postgres = await startLocalPostgres({ dataDir: await temporaryFolder(), durable: false });
  defer(() => postgres.stop());
  return postgres;
}

export async function connect(connectionString: string) {
  const client = new pg.Client({ connectionString });
  await client.connect();
  defer(() => client.end());
  return async <Row>(text: string, values?: unknown[]): Promise<Row[]> =>
    (await client.query(text, values)).rows;
}

/** Starts a server on a new database. */
export async function serve(postgres: LocalPostgres, database: string) {
  const admin = await connect(postgres.url);
  await admin(`CREATE DATABASE ${database}`);
  const configPath = join(await temporaryFolder(), 'berth.yaml');
  await writeFile(configPath, '');
  const [setup, databaseUrl] = [await loadSetup({ configPath }), postgres.urlFor(database)];
  const server = await startServer({
    setup,
    databaseUrl,
    adminToken: TOKEN,
    host: '127.0.0.1',
    port: 0,
    logLevel: 'error',
  });
  defer(() => server.close().then(() => setup.close()));
  return { ...apiAt(`${server.url}/graphql`), sql: await connect(databaseUrl) };
}
