import { BerthError } from '@berth/sdk';
import { Injectable } from '@nestjs/common';
import pg from 'pg';
import { DataSource, QueryFailedError } from 'typeorm';
import type { PostgresDriver } from 'typeorm/driver/postgres/PostgresDriver.js';

/** Runs one statement. Values go in `parameters`, never in `text`. */
export type Sql = <Row = never>(text: string, parameters?: readonly unknown[]) => Promise<Row[]>;

/** SQLSTATE classes that blame the statement. Every other failure is the server's or the link's. */
const STATEMENT_FAULT = /^(2[0-3]|42|54|P0)/;

// A replica that hangs loses its locks after 10 s, and a commit is on disk before it is acknowledged.
const BEGIN = `
  BEGIN ISOLATION LEVEL READ COMMITTED;
  SET LOCAL idle_in_transaction_session_timeout = '10s';
  SET LOCAL lock_timeout = '20s';
  SELECT set_config('synchronous_commit', 'on', true) WHERE current_setting('synchronous_commit') = 'off'`;

/** Turns an outage into a retryable error, and lets a statement's own fault through. */
export async function reaching<Result>(call: Promise<Result>): Promise<Result> {
  try {
    return await call;
  } catch (error) {
    const cause: unknown = error instanceof QueryFailedError ? error.driverError : error;
    if (cause instanceof pg.DatabaseError && STATEMENT_FAULT.test(cause.code ?? '')) throw cause;
    throw new BerthError(
      'DATABASE_UNAVAILABLE',
      'Postgres is not available, so nothing is acknowledged. Send the request again, with the same idempotencyKey.',
      undefined,
      { cause },
    );
  }
}

function sqlOn(client: pg.Pool | pg.PoolClient): Sql {
  return async <Row>(text: string, parameters?: readonly unknown[]) =>
    (await reaching(client.query(text, parameters as unknown[]))).rows as Row[];
}

/** SQL on TypeORM's pool, for the log and its projections, which are written in bulk. */
@Injectable()
export class Database {
  readonly sql: Sql;
  readonly #pool: pg.Pool;

  constructor(dataSource: DataSource) {
    this.#pool = (dataSource.driver as PostgresDriver).master as pg.Pool;
    this.sql = sqlOn(this.#pool);
  }

  async transaction<Result>(work: (sql: Sql) => Promise<Result>): Promise<Result> {
    const client = await reaching(this.#pool.connect());
    // A link that breaks between statements shows in the next one; unheard, it would end the process.
    const ignore = () => {};
    client.on('error', ignore);
    const sql = sqlOn(client);
    try {
      await sql(BEGIN);
      const result = await work(sql);
      await sql('COMMIT');
      client.off('error', ignore).release();
      return result;
    } catch (error) {
      // Closing the connection rolls back, even when a ROLLBACK could not get through.
      client.release(true);
      throw error;
    }
  }
}
