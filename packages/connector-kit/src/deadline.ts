import { setMaxListeners } from 'node:events';
import pLimit from 'p-limit';

/** Runs `work` with a signal that aborts with `parent`, after `ms`, or once the work is over. */
export async function withDeadline<Result>(
  ms: number,
  parent: AbortSignal,
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  parent.throwIfAborted();
  // On Node 20, AbortSignal.any leaks on a long-lived parent and can lose a timeout.
  const controller = new AbortController();
  const abort = () => controller.abort();
  setMaxListeners(0, parent, controller.signal);
  parent.addEventListener('abort', abort);
  const timer = setTimeout(abort, ms);
  try {
    return await work(controller.signal);
  } finally {
    clearTimeout(timer);
    parent.removeEventListener('abort', abort);
    abort();
  }
}

/** Works through as many items as time allows, `parallel` at once. The rest are skipped. */
export async function eachWithin<Item>(
  { ms, parallel }: { readonly ms: number; readonly parallel: number },
  items: Iterable<Item>,
  parent: AbortSignal,
  work: (item: Item, signal: AbortSignal) => Promise<void>,
): Promise<void> {
  await withDeadline(ms, parent, (signal) =>
    pLimit(parallel).map(items, (item) => (signal.aborted ? undefined : work(item, signal))),
  );
}

/** Stops waiting for work that cannot be cancelled. `signal` should be one that `withDeadline` gave. */
export function untilAborted<Result>(work: Promise<Result>, signal: AbortSignal): Promise<Result> {
  return new Promise((resolve, reject) => {
    work.then(resolve, reject);
    signal.throwIfAborted();
    signal.addEventListener('abort', () => reject(signal.reason));
  });
}
