// Servers in the benchmark's own process, whose memory and tables it can look into.
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startServer } from '@berth/api';
import { loadSetup } from '@berth/host';
import { startLocalPostgres } from '@berth/local-postgres';
import pg from 'pg';
import { headersFor, resultOf, TOKEN } from './server.js';
import { PUT } from './snapshots.js';

type Sql = <Row>(text: string, values?: unknown[]) => Promise<Row[]>;

export interface InProcessServer {
  readonly url: string;
  readonly send: <Value>(query: string, variables: object, token?: string) => Promise<Value>;
  readonly mutate: <Value = { id: string }>(
    field: string,
    type: string,
    input: object,
    token?: string,
    fields?: string,
  ) => Promise<Value>;
  readonly put: (id: string, inventory: object) => Promise<unknown>;
  readonly sql: Sql;
}

/** Gives `use` a way to start servers, each on a database of its own, and removes them all after. */
export async function withServers<Result>(
  use: (serve: (name: string) => Promise<InProcessServer>) => Promise<Result>,
): Promise<Result> {
  const folder = await mkdtemp(join(tmpdir(), 'berth-bench-'));
  const cleanUps = [() => rm(folder, { recursive: true, force: true })];
  try {
    const postgres = await startLocalPostgres({ dataDir: folder, durable: false });
    cleanUps.push(() => postgres.stop());
    const connect = async (connectionString: string): Promise<Sql> => {
      const client = new pg.Client({ connectionString });
      await client.connect();
      cleanUps.push(() => client.end());
      return async (text, values) => (await client.query(text, values)).rows;
    };
    const admin = await connect(postgres.url);
    const configPath = join(folder, 'berth.yaml');
    await writeFile(configPath, '');

    return await use(async (name) => {
      await admin(`CREATE DATABASE ${name}`);
      const [setup, databaseUrl] = [await loadSetup({ configPath }), postgres.urlFor(name)];
      const server = await startServer({
        setup,
        databaseUrl,
        adminToken: TOKEN,
        host: '127.0.0.1',
        port: 0,
        logLevel: 'error',
      });
      cleanUps.push(() => server.close().then(() => setup.close()));
      const send: InProcessServer['send'] = async (query, variables, token = TOKEN) => {
        const response = await fetch(`${server.url}/graphql`, {
          method: 'POST',
          headers: headersFor(token),
          body: JSON.stringify({ query, variables }),
        });
        return resultOf(await response.json());
      };
      const mutate: InProcessServer['mutate'] = (field, type, input, token, fields = 'id') =>
        send(
          `mutation ($input: ${type}!) { ${field}(input: $input) { ${fields} } }`,
          { input },
          token,
        );
      const put = (id: string, inventory: object) => send(PUT, { id, inventory });
      return { url: server.url, send, mutate, put, sql: await connect(databaseUrl) };
    });
  } finally {
    for (const cleanUp of cleanUps.toReversed()) await cleanUp();
  }
}
