import { messageOf, type Finding } from '@berth/sdk';
import { DataSource } from 'typeorm';
import { ApiToken } from '../access/api-token.entity.js';
import { InitialSchema } from './migrations/initial-schema.js';

const MIGRATIONS = [InitialSchema];
const MIGRATION_LOCK = "hashtext('berth migrations')";
const CONNECT_TIMEOUT_MS = 5000;
const QUERY_TIMEOUT_MS = 30_000;
const POOL_SIZE = 16;

async function connect(url: string, queryTimeoutMs?: number): Promise<DataSource> {
  try {
    // TypeORM would otherwise take a mistyped URL apart and quote pieces of it, password included.
    if (!/^postgres(ql)?:\/\//.test(url)) throw new Error('it must start with postgres://');
    return await new DataSource({
      type: 'postgres',
      url,
      applicationName: 'berth',
      entities: [ApiToken],
      migrations: MIGRATIONS,
      installExtensions: false,
      connectTimeoutMS: CONNECT_TIMEOUT_MS,
      poolSize: POOL_SIZE,
      extra: { query_timeout: queryTimeoutMs, keepAlive: true },
    }).initialize();
  } catch (error) {
    // Node reports a refusal on several addresses with a code and no message.
    const cause = messageOf(error) || (error as NodeJS.ErrnoException).code;
    throw new Error(
      `Cannot connect to Postgres (${cause}). Check DATABASE_URL, and that the server runs.`,
    );
  }
}

async function refuseNewerSchema(dataSource: DataSource): Promise<void> {
  const known = MIGRATIONS.map((Migration) => new Migration().name);
  const [unknown] = await dataSource.query<{ name: string }[]>(
    'SELECT name FROM migrations WHERE name <> ALL($1)',
    [known],
  );
  if (!unknown) return;
  throw new Error(
    `The database has the migration ${unknown.name}, which this Berth does not know. Run a newer Berth, or give this one a database of its own.`,
  );
}

/** On a pool of its own, with no time limit. The lock makes simultaneous starts migrate once. */
async function migrate(url: string): Promise<void> {
  const dataSource = await connect(url);
  try {
    await dataSource.createQueryRunner().query(`SELECT pg_advisory_lock(${MIGRATION_LOCK})`);
    await dataSource.runMigrations({ transaction: 'each' });
    await refuseNewerSchema(dataSource);
  } finally {
    // Closing the session releases the lock.
    await dataSource.destroy();
  }
}

/** Brings the schema up to date and opens the server's pool. */
export async function openDatabase(url: string): Promise<DataSource> {
  await migrate(url);
  return connect(url, QUERY_TIMEOUT_MS);
}

/** Tests the connection without changing anything. */
export async function checkDatabase(url: string): Promise<Finding> {
  let dataSource: DataSource | undefined;
  try {
    dataSource = await connect(url, QUERY_TIMEOUT_MS);
    const [{ version, fsync }] = await dataSource.query<[{ version: string; fsync: string }]>(
      "SELECT current_setting('server_version') AS version, current_setting('fsync') AS fsync",
    );
    if (fsync === 'on') return { level: 'ok', message: `Connected to Postgres ${version}.` };
    const message = `Postgres ${version} runs with fsync off, so a crash can lose acknowledged decisions.`;
    return { level: 'warning', message, fix: 'Set fsync = on in postgresql.conf.' };
  } catch (error) {
    return { level: 'error', message: messageOf(error) };
  } finally {
    await dataSource?.destroy();
  }
}
