// Finds out whether Postgres would take a decision now, without storing anything.
import { BerthError, messageOf } from '@berth/sdk';
import type { Database } from './database.js';

const OBSTACLES = {
  isStandby:
    'Postgres is a standby, and takes no writes. Promote it, or point DATABASE_URL at the primary.',
  isReadOnly: 'The database is read-only. Turn default_transaction_read_only off.',
  awaitsStandby:
    'Commits have been waiting for a synchronous standby for over 5 s. Bring one back, or change synchronous_standby_names.',
};
const DISK_FULL = "Postgres's disk is full. Free some space; retentionDays bounds Berth's history.";
const STATEMENT_POOLING =
  'PgBouncer is in statement mode, which allows no transactions. Set its pool_mode to transaction or session.';

const READ_OBSTACLES = `
  SELECT pg_is_in_recovery() AS "isStandby", current_setting('transaction_read_only')::boolean AS "isReadOnly",
    EXISTS (SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'SyncRep'
      AND query_start < now() - interval '5 s') AS "awaitsStandby"`;

/**
 * A small write can still fit into a page of a full disk. These rows spill into a file of about 280 KB
 * beside the tables, which needs new space and leaves nothing behind.
 */
const TAKE_DISK_SPACE = `
  SET LOCAL work_mem = '64kB';
  SET LOCAL temp_tablespaces = '';
  SELECT count(*) FROM generate_series(1, 20000)`;

const SQLSTATE = { diskFull: '53100', temporaryFileLimit: '53400' };

function unavailable(problem: string): BerthError {
  return new BerthError('DATABASE_UNAVAILABLE', problem, undefined, { cause: problem });
}

/** Throws `DATABASE_UNAVAILABLE`, with the obstacle and its fix where Postgres gives one. */
export async function requireWritable(database: Database, { testsDisk = true } = {}) {
  try {
    // Throwing closes the connection, which may be read-only for good although the database no longer is.
    await database.transaction(async (sql) => {
      const [found] = await sql<Record<string, boolean>>(READ_OBSTACLES);
      for (const [name, problem] of Object.entries(OBSTACLES))
        if (found![name]) throw unavailable(problem);
      if (testsDisk) await sql(TAKE_DISK_SPACE);
    });
  } catch (error) {
    const { cause } = error as { cause?: { code?: string } };
    if (cause?.code === SQLSTATE.temporaryFileLimit) return;
    if (cause?.code === SQLSTATE.diskFull) throw unavailable(DISK_FULL);
    throw messageOf(cause).includes('statement pooling') ? unavailable(STATEMENT_POOLING) : error;
  }
}
