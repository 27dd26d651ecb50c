// Times that Postgres works out by its own clock, for the values and conditions of repositories.
import { Raw } from 'typeorm';

/** A value that lies this many seconds from now. */
export const inSeconds = (seconds: number) => () =>
  `clock_timestamp() + make_interval(secs => ${seconds})`;

/** A condition that a time lies further ahead than this many seconds. */
export const laterThan = (seconds: number) =>
  Raw((column) => `${column} > ${inSeconds(seconds)()}`);

/** A condition that a time has come, or is not set. */
export const isDue = () => Raw((column) => `coalesce(${column} <= clock_timestamp(), true)`);
