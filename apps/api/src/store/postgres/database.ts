import { Injectable } from '@nestjs/common';
import type pg from 'pg';
import { DataSource } from 'typeorm';
import type { PostgresDriver } from 'typeorm/driver/postgres/PostgresDriver.js';
import { Budget } from '../../platform/budget.js';
import { FairQueue } from '../../platform/fair-queue.js';
import { sessionOn, type Session } from './session.js';
import { reaching, type Sql } from './sql.js';
import { together } from './together.js';

// A replica that hangs loses its locks after 10 s, and a commit is on disk before it is acknowledged.
const BEGIN = `
  BEGIN ISOLATION LEVEL READ COMMITTED;
  SET LOCAL idle_in_transaction_session_timeout = '10s';
  SET LOCAL lock_timeout = '20s';
  SELECT set_config('synchronous_commit', 'on', true) WHERE current_setting('synchronous_commit') = 'off'`;

const KEEP_ALIVE_MS = 2000;
/** Longer than any plugin may take. */
const MAX_KEPT_ALIVE_MS = 110_000;

/**
 * Keeps a transaction from counting as idle while it waits for a plugin's process. A replica that
 * hangs sends nothing, and still loses its locks.
 */
function keepAlive(sql: Sql): NodeJS.Timeout {
  const began = performance.now();
  let isPinging = false;
  return setInterval(() => {
    if (isPinging || performance.now() - began > MAX_KEPT_ALIVE_MS) return;
    isPinging = true;
    // A failure shows in the next statement.
    void sql('SELECT')
      .catch(() => {})
      .finally(() => (isPinging = false));
  }, KEEP_ALIVE_MS);
}

/** The server's connections to Postgres. */
@Injectable()
export class Database {
  readonly sql: Session;
  readonly #pool: pg.Pool;
  readonly #searches = new FairQueue({ total: 5, perOwner: 3 });
  readonly #waitingSearches = new Budget({
    what: 'reads of the history are already waiting',
    perOwner: 1000,
    total: 4000,
  });

  constructor(private readonly dataSource: DataSource) {
    this.#pool = (dataSource.driver as PostgresDriver).master as pg.Pool;
    this.sql = sessionOn(dataSource, this.#pool);
  }

  /** For a client's reads of the history. They take turns on a few connections, which leaves the rest to placements. */
  sqlFor({ key: owner }: { readonly key: string }): Sql {
    const ticket = { owner, budget: this.#waitingSearches };
    return (...statement) => this.#searches.run(ticket, () => this.sql(...statement));
  }

  transaction<Result>(work: (sql: Session) => Promise<Result>): Promise<Result> {
    return this.transactionAfter(() => Promise.resolve(), work);
  }

  /** `read` travels with the BEGIN, which is not yet known to have worked, so it must not write. */
  async transactionAfter<Read, Result>(
    read: (sql: Sql) => Promise<Read>,
    work: (sql: Session, read: Read) => Promise<Result>,
  ): Promise<Result> {
    const client = await reaching(this.#pool.connect());
    const sql = sessionOn(this.dataSource, client);
    const pings = keepAlive(sql);
    try {
      const [, found] = await together(sql(BEGIN), read(sql));
      const result = await work(sql, found);
      await sql('COMMIT');
      client.release();
      return result;
    } catch (error) {
      // Closing the connection rolls back, even when a ROLLBACK could not get through.
      client.release(true);
      throw error;
    } finally {
      clearInterval(pings);
    }
  }
}
