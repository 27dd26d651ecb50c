import { hash } from 'node:crypto';
import { BerthError } from '@berth/sdk';
import pg from 'pg';

const ignore = () => {};

/**
 * A connection that breaks shows in its next query. Without a listener, the error would end the
 * process, and it can arrive as the connection opens, before the caller has had a chance to add one.
 */
class Client extends pg.Client {
  /** The process that Postgres named as the connection opened. A pooler makes one up. */
  declare readonly processID: number;
  #isDirect = false;

  constructor(config?: pg.ClientConfig) {
    super(config);
    this.on('error', ignore);
  }

  async lookForPooler(): Promise<void> {
    const { rows } = await super.query<{ pid: number }>('SELECT pg_backend_pid() AS pid');
    this.#isDirect = rows[0]!.pid === this.processID;
  }

  /** A pooler may give each transaction another session, which would not know a prepared statement's name. */
  override query(statement: unknown, ...rest: unknown[]): never {
    const isNamed = (statement as pg.QueryConfig).name !== undefined;
    const sent =
      isNamed && !this.#isDirect ? { ...(statement as object), name: undefined } : statement;
    // Statements that are sent together leave in one write, and so wake Postgres once.
    const { stream } = this.connection;
    stream.cork();
    queueMicrotask(() => stream.uncork());
    return super.query(sent as string, ...(rest as [])) as never;
  }
}

export const POOL_OPTIONS = {
  Client,
  // The pool waits for the promise, although its types do not say so.
  onConnect: (client: pg.ClientBase): unknown => (client as Client).lookForPooler(),
  application_name: 'berth',
  connectionTimeoutMillis: 5000,
  query_timeout: 30_000,
  keepAlive: true,
};

/** Prepares a statement. Use it only for fixed text that runs often and whose query plan does not depend on table sizes. */
export const PREPARED = { prepared: true };

/** Runs one statement. Values go in `parameters`, never in `text`. */
export type Sql = <Row = never>(
  text: string,
  parameters?: readonly unknown[],
  options?: typeof PREPARED,
) => Promise<Row[]>;

/** Selects a time as the engine has it, in milliseconds since the epoch. */
export const asMilliseconds = (column: string) =>
  `round(extract(epoch FROM ${column}) * 1000)::float8`;

/** SQLSTATE classes that blame the statement. Every other failure is the server's or the link's. */
const STATEMENT_FAULT = /^(2[0-3]|42|54|P0)/;

/** Turns an outage into a retryable error, and lets a statement's own fault through. */
export async function reaching<Result>(call: Promise<Result>): Promise<Result> {
  try {
    return await call;
  } catch (error) {
    // TypeORM wraps the driver's error.
    const cause = (error as { driverError?: unknown }).driverError ?? error;
    if (cause instanceof pg.DatabaseError && STATEMENT_FAULT.test(cause.code ?? '')) throw cause;
    throw new BerthError(
      'DATABASE_UNAVAILABLE',
      'Postgres is not available, so nothing is acknowledged. Send the request again, with the same idempotencyKey.',
      undefined,
      { cause },
    );
  }
}

export function sqlOn(client: pg.Pool | pg.PoolClient): Sql {
  return async <Row>(text: string, parameters?: readonly unknown[], options?: typeof PREPARED) => {
    // The driver copies a statement that is given as an object, which is slow.
    const statement = options?.prepared ? { name: hash('sha256', text, 'base64url'), text } : text;
    return (await reaching(client.query(statement, parameters as unknown[]))).rows as Row[];
  };
}

export function isOutage(error: unknown): boolean {
  return error instanceof BerthError && error.code === 'DATABASE_UNAVAILABLE';
}

/** Use it in a `catch` that expects damaged data, so that an outage is not reported as damage. */
export function unlessOutage(error: unknown): undefined {
  if (isOutage(error)) throw error;
  return undefined;
}

export function openPool(
  connectionString: string,
  max: number,
  options: pg.PoolConfig = {},
): pg.Pool {
  return new pg.Pool({ ...POOL_OPTIONS, connectionString, max, ...options }).on('error', ignore);
}

/** Inserts rows whose fields are named after the table's columns. A column that they leave out is null. */
export async function insertRows(sql: Sql, table: string, rows: readonly object[]): Promise<void> {
  if (rows.length === 0) return;
  const text = `INSERT INTO ${table} SELECT * FROM json_populate_recordset(NULL::${table}, $1)`;
  await sql(text, [JSON.stringify(rows)], PREPARED);
}
