import { messageOf, type Finding } from '@berth/sdk';
import { DataSource } from 'typeorm';
import { ENTITIES, SnakeCaseColumns } from '../entities/index.js';
import { DiskMoves } from '../migrations/disk-moves.js';
import { Findings } from '../migrations/findings.js';
import { InitialSchema } from '../migrations/initial-schema.js';
import { LeasesAndClaims } from '../migrations/leases-and-claims.js';
import { NodeNames } from '../migrations/node-names.js';
import { TenantUse } from '../migrations/tenant-use.js';
import { TokenExpiry } from '../migrations/token-expiry.js';
import { WebhookOutbox } from '../migrations/webhook-outbox.js';
import { POOL_OPTIONS } from './sql.js';

const MIGRATIONS = [
  InitialSchema,
  LeasesAndClaims,
  WebhookOutbox,
  Findings,
  NodeNames,
  DiskMoves,
  TokenExpiry,
  TenantUse,
];
const KNOWN: string[] = MIGRATIONS.map((Migration) => new Migration().name);
const MIGRATION_LOCK = "hashtext('berth migrations')";

const POOL_SIZE = 16;

async function connect(url: string, poolOptions: object = POOL_OPTIONS): Promise<DataSource> {
  // TypeORM would otherwise take a mistyped URL apart and quote pieces of it, password included.
  if (!/^postgres(ql)?:\/\//.test(url)) throw new Error('DATABASE_URL must start with postgres://');
  try {
    return await new DataSource({
      type: 'postgres',
      url,
      entities: ENTITIES,
      namingStrategy: new SnakeCaseColumns(),
      migrations: MIGRATIONS,
      installExtensions: false,
      poolSize: POOL_SIZE,
      extra: poolOptions,
    }).initialize();
  } catch (error) {
    // Node reports a refusal on several addresses with a code and no message.
    const cause = messageOf(error) || (error as NodeJS.ErrnoException).code;
    throw new Error(
      `Cannot connect to Postgres (${cause}). Check DATABASE_URL, and that the server runs.`,
    );
  }
}

async function appliedMigrations(dataSource: DataSource): Promise<string[]> {
  const [table] = await dataSource.query("SELECT WHERE to_regclass('migrations') IS NOT NULL");
  const rows: { name: string }[] = table ? await dataSource.query('TABLE migrations') : [];
  return rows.map(({ name }) => name);
}

/**
 * Migrates on a pool of its own, with no time limit, under a lock so that simultaneous starts migrate
 * once. The lock is skipped if there is nothing to do, so a replica that hangs cannot block the others.
 */
async function migrate(url: string): Promise<void> {
  const dataSource = await connect(url, { ...POOL_OPTIONS, query_timeout: undefined });
  try {
    const applied = await appliedMigrations(dataSource);
    if (KNOWN.some((name) => !applied.includes(name))) {
      await dataSource.createQueryRunner().query(`SELECT pg_advisory_lock(${MIGRATION_LOCK})`);
      await dataSource.runMigrations({ transaction: 'each' });
    }
    const unknown = (await appliedMigrations(dataSource)).find((name) => !KNOWN.includes(name));
    if (unknown)
      throw new Error(
        `The database has the migration ${unknown}, which this Berth does not know. Run a newer Berth, or give this one a database of its own.`,
      );
  } finally {
    // Closing the session releases the lock.
    await dataSource.destroy();
  }
}

/** Brings the schema up to date and opens the server's pool. */
export async function openDatabase(url: string): Promise<DataSource> {
  await migrate(url);
  return connect(url, { ...POOL_OPTIONS, pipeline: true });
}

/** Tests the connection without changing anything. */
export async function checkDatabase(url: string): Promise<Finding> {
  let dataSource: DataSource | undefined;
  try {
    dataSource = await connect(url);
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
