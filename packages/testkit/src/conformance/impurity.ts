type Callable = (...args: unknown[]) => unknown;

const SOURCES: readonly (readonly [owner: object, method: string, label: string])[] = [
  [Math, 'random', 'Math.random()'],
  [Date, 'now', 'Date.now()'],
  [performance, 'now', 'performance.now()'],
  [process, 'hrtime', 'process.hrtime()'],
  [crypto, 'getRandomValues', 'crypto.getRandomValues()'],
  [crypto, 'randomUUID', 'crypto.randomUUID()'],
];

function replace(owner: object, key: string, value: unknown): () => void {
  const original = Object.getOwnPropertyDescriptor(owner, key);
  Object.defineProperty(owner, key, { value, configurable: true, writable: true });
  return () =>
    original ? Object.defineProperty(owner, key, original) : Reflect.deleteProperty(owner, key);
}

/**
 * Tells `onUse` when `run` reads a clock or draws a random number. Comparing two answers would miss
 * a strategy that asks for the hour. `run` is synchronous, so no other code sees the replacements.
 */
export function watchingImpurity<Result>(run: () => Result, onUse: (what: string) => void): Result {
  const restorers = SOURCES.map(([owner, method, label]) => {
    const apply = (target: Callable, _: unknown, args: unknown[]) => {
      onUse(label);
      return target.apply(owner, args);
    };
    return replace(owner, method, new Proxy(Reflect.get(owner, method) as Callable, { apply }));
  });
  const watchedDate = new Proxy(Date, {
    construct(target, args, newTarget) {
      if (args.length === 0) onUse('new Date()');
      return Reflect.construct(target, args, newTarget) as object;
    },
  });
  restorers.push(replace(globalThis, 'Date', watchedDate));
  try {
    return run();
  } finally {
    for (const restore of restorers) restore();
  }
}
