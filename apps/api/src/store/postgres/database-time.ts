// Times that Postgres works out by its own clock, for the values and conditions of repositories.
import { Raw } from 'typeorm';
import type { Sql } from './sql.js';

/** A value that lies this many seconds from now. */
export const inSeconds = (seconds: number) => () =>
  `clock_timestamp() + make_interval(secs => ${seconds})`;

/** A condition that a time lies further ahead than this many seconds. */
export const laterThan = (seconds: number) =>
  Raw((column) => `${column} > ${inSeconds(seconds)()}`);

/** A condition that a time has come, or is not set. */
export const isDue = () => Raw((column) => `coalesce(${column} <= clock_timestamp(), true)`);

/** Returns milliseconds since the epoch. */
export async function readTime(sql: Sql): Promise<number> {
  const [row] = await sql<{ now: number }>(
    'SELECT extract(epoch FROM clock_timestamp())::float8 * 1000 AS now',
  );
  return row!.now;
}
