/** Replaces or delays the answer to matching requests. */
export interface Fault {
  /** Below /v1 and without the query. Left out, it matches every request. */
  readonly path?: string | RegExp;
  readonly method?: string;
  /** How many more requests it strikes. Left out, all of them. */
  times?: number;
  readonly delayMs?: number;
  /** Runs just before the request is served. */
  readonly before?: () => void;
  /** With `body` and `headers`, the reply. */
  readonly status?: number;
  readonly body?: string;
  readonly headers?: Readonly<Record<string, string>>;
  /** `hang` never answers; `drop` closes the connection; `lose-reply` acts first, then closes it. */
  readonly connection?: 'hang' | 'drop' | 'lose-reply';
}

/** The first fault that matches, which is then used up by one. */
export function takeFault(faults: readonly Fault[], request: { method: string; path: string }) {
  const fault = faults.find(
    ({ path = request.path, method = request.method, times }) =>
      method === request.method &&
      times !== 0 &&
      (typeof path === 'string' ? path === request.path : request.path.search(path) >= 0),
  );
  if (fault?.times !== undefined) fault.times--;
  return fault;
}
