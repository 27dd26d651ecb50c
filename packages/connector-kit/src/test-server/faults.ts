import { setTimeout as sleep } from 'node:timers/promises';
import type { LoggedRequest, Reply } from './listen.js';

const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** Replaces or delays the answer to matching requests. With `status`, it is the reply. */
export interface Fault extends Partial<Reply> {
  /** As in the request's `path`. Left out, it matches every request. */
  readonly path?: string | RegExp;
  /** Left out, it matches every method. */
  readonly method?: string;
  /** How many more requests it applies to. Left out, all of them. */
  times?: number;
  readonly delayMs?: number;
  /** Runs just before the request is served. */
  readonly before?: (request: LoggedRequest) => void;
  /** `hang` never answers; `drop` closes the connection; `lose-reply` acts first, then closes it. */
  readonly connection?: 'hang' | 'drop' | 'lose-reply';
}

/**
 * Answers a request as the first matching fault says, or else with `answer`. Given `gone`, a delayed
 * request is forgotten when its client hangs up. Without it, the request is still carried out.
 */
export async function withFaults(
  faults: readonly Fault[],
  request: LoggedRequest,
  answer: () => Reply | Promise<Reply>,
  gone?: AbortSignal,
): Promise<Reply | undefined> {
  gone?.throwIfAborted();
  const fault = faults.find(
    ({ path = request.path, method = request.method, times }) =>
      method === request.method &&
      times !== 0 &&
      (typeof path === 'string' ? path === request.path : request.path.search(path) >= 0),
  );
  if (!fault) return answer();
  if (fault.times !== undefined) fault.times--;
  const { delayMs, connection, status } = fault;
  const wait = (ms: number) => sleep(ms, undefined, { signal: gone, ref: false });
  if (delayMs) await wait(delayMs);
  fault.before?.(request);
  if (connection === 'hang') await wait(LONGEST_TIMER_MS);
  if (connection === 'lose-reply') await answer();
  if (connection) return undefined;
  return status ? { ...fault, status } : answer();
}
