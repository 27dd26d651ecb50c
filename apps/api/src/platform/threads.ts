import { isMainThread } from 'node:worker_threads';
import { BerthError, type ErrorCode } from '@berth/sdk';

/** A `BerthError` loses its class and fields when it is thrown between threads, so it is returned. */
export type ThreadReply<Result> =
  | { readonly result: Result }
  | { readonly refusal: { code: ErrorCode; message: string; field: string | undefined } };

const IDLE_MS = 200;
let collection: NodeJS.Timeout | undefined;

/** A thread that has nothing to do would keep its last task's garbage. `berth serve` exposes `gc`. */
function collectWhenIdle(): void {
  clearTimeout(collection);
  if (!isMainThread) collection = setTimeout(() => globalThis.gc?.(), IDLE_MS).unref();
}

export function acrossThreads<Task, Result>(work: (task: Task) => Result | Promise<Result>) {
  return async (task: Task): Promise<ThreadReply<Result>> => {
    clearTimeout(collection);
    try {
      return { result: await work(task) };
    } catch (error) {
      if (!(error instanceof BerthError)) throw error;
      return { refusal: { code: error.code, message: error.message, field: error.field } };
    } finally {
      collectWhenIdle();
    }
  };
}

export function resultOf<Result>(reply: ThreadReply<Result>): Result {
  if ('result' in reply) return reply.result;
  throw new BerthError(reply.refusal.code, reply.refusal.message, reply.refusal.field);
}

/** The path goes through `dist`, so that the file is also found when the caller runs from source. */
export function workerFile(path: string): string {
  return new URL(`../../dist/${path}`, import.meta.url).href;
}

/**
 * With no limit, V8 lets each thread's garbage grow to several times its data before it collects.
 * This is ample for a cluster at the stated limits.
 */
export const THREAD_HEAP = { maxYoungGenerationSizeMb: 8, maxOldGenerationSizeMb: 1024 };
