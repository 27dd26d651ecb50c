import { setMaxListeners } from 'node:events';

/** Runs `work` with a signal that aborts with `parent`, after `ms`, or once the work is over. */
export async function withDeadline<Result>(
  ms: number,
  parent: AbortSignal,
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  parent.throwIfAborted();
  // Not AbortSignal.any: on Node 20 it leaks on a long-lived parent and can lose a timeout.
  const controller = new AbortController();
  const abort = () => controller.abort();
  setMaxListeners(0, parent);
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

/** Waits for `work`, but no longer than `ms`, and leaves it running. */
export async function waitAtMost(ms: number, work: Promise<unknown>): Promise<void> {
  let timer: NodeJS.Timeout | undefined;
  const timeUp = new Promise((resolve) => (timer = setTimeout(resolve, ms)));
  await Promise.race([work, timeUp]).finally(() => clearTimeout(timer));
}
