import { setTimeout as sleep } from 'node:timers/promises';
import pRetry from 'p-retry';
import { oneLine, printNote } from '../output.js';
import { isTransient, retryAfterSecondsOf } from './client.js';

/** Repeats `request` through a restart or a retryable error, so it must be safe to repeat. */
export function withRetries<Result>(
  patienceSeconds: number,
  request: () => Promise<Result>,
): Promise<Result> {
  return pRetry(() => request(), {
    retries: Infinity,
    minTimeout: 250,
    maxTimeout: 4000,
    maxRetryTime: patienceSeconds * 1000,
    async shouldRetry({ error, attemptNumber }) {
      const seconds = retryAfterSecondsOf(error);
      if (!isTransient(error) || seconds > patienceSeconds) return false;
      if (attemptNumber === 1) {
        printNote(`warning: ${oneLine(error.message)}`);
        printNote(`Trying again for up to ${patienceSeconds} s.`);
      }
      if (seconds > 0) await sleep(seconds * 1000);
      return true;
    },
  });
}
