import type { Reply } from './reply.js';

/** Replaces or delays the answer to matching requests. With `status`, it is the reply. */
export interface Fault extends Partial<Reply> {
  /** Below /api2/json and without the query. Left out, it matches every request. */
  readonly path?: string | RegExp;
  /** Left out, it matches every method. */
  readonly method?: string;
  /** How many more requests it strikes. Left out, all of them. */
  times?: number;
  readonly delayMs?: number;
  /** `hang` never answers; `drop` closes the connection; `lose-reply` acts first, then closes it. */
  readonly connection?: 'hang' | 'drop' | 'lose-reply';
}

/** The first fault that matches, which is then used up by one. */
export function takeFault(
  faults: readonly Fault[],
  requestMethod: string,
  requestPath: string,
): Fault | undefined {
  const fault = faults.find(
    ({ path = requestPath, method = requestMethod, times }) =>
      method === requestMethod &&
      times !== 0 &&
      (typeof path === 'string' ? path === requestPath : requestPath.search(path) >= 0),
  );
  if (fault?.times !== undefined) fault.times--;
  return fault;
}
