/** A stored time that is further ahead than this was written before the database's clock was put back. */
const MAX_CLOCK_ERROR_MS = 5000;

export function isFromTheFuture(time: number, now: number): boolean {
  return time > now + MAX_CLOCK_ERROR_MS;
}
