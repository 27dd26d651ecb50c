import { messageOf, type Finding } from '@berth/sdk';
import { DataSource, MigrationExecutor } from 'typeorm';
import { ENTITIES, SnakeCaseColumns } from '../entities/index.js';
import { Deployment } from '../migrations/deployment.js';
import { DiskMoves } from '../migrations/disk-moves.js';
import { Findings } from '../migrations/findings.js';
import { InitialSchema } from '../migrations/initial-schema.js';
import { LeasesAndClaims } from '../migrations/leases-and-claims.js';
import { LoadSamples } from '../migrations/load-samples.js';
import { NodeNames } from '../migrations/node-names.js';
import { PushedInventories } from '../migrations/pushed-inventories.js';
import { TenantUse } from '../migrations/tenant-use.js';
import { TokenExpiry } from '../migrations/token-expiry.js';
import { WebhookOutbox } from '../migrations/webhook-outbox.js';
import { Database } from './database.js';
import { POOL_OPTIONS } from './sql.js';
import { requireWritable } from './writability.js';

const MIGRATIONS = [
  InitialSchema,
  LeasesAndClaims,
  WebhookOutbox,
  Findings,
  NodeNames,
  DiskMoves,
  TokenExpiry,
  TenantUse,
  Deployment,
  PushedInventories,
  LoadSamples,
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

/** The lock ends with the transaction, since behind a pooler a session's lock could outlive the replica. */
async function applyNextMigration(dataSource: DataSource): Promise<void> {
  await dataSource.transaction('READ COMMITTED', async ({ queryRunner }) => {
    await queryRunner!.query(`SELECT pg_advisory_xact_lock(${MIGRATION_LOCK})`);
    const executor = new MigrationExecutor(dataSource, queryRunner);
    const [next] = await executor.getPendingMigrations();
    if (next) await executor.executeMigration(next);
  });
}

/**
 * Migrates on a pool of its own, with no time limit, under a lock so that simultaneous starts migrate
 * once. The lock is skipped if there is nothing to do, so a replica that hangs cannot block the others.
 */
async function migrate(url: string): Promise<void> {
  const dataSource = await connect(url, { ...POOL_OPTIONS, query_timeout: undefined });
  try {
    await requireWritable(new Database(dataSource), { testsDisk: false });
    let applied = await appliedMigrations(dataSource);
    while (KNOWN.some((name) => !applied.includes(name))) {
      await applyNextMigration(dataSource);
      applied = await appliedMigrations(dataSource);
    }
    const unknown = applied.find((name) => !KNOWN.includes(name));
    if (unknown)
      throw new Error(
        `The database has the migration ${unknown}, which this Berth does not know. Run a newer Berth, or give this one a database of its own.`,
      );
  } finally {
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
    await requireWritable(new Database(dataSource));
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
