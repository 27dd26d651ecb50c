import { setTimeout as sleep } from 'node:timers/promises';
import pRetry from 'p-retry';
import type { HttpReply } from './reply.js';

const MAX_ATTEMPTS = 5;
const CLOSED_SOCKET_CODES = ['UND_ERR_SOCKET', 'ECONNRESET', 'EPIPE'];

/**
 * `closed` repeats a read once, since a server may close an idle connection just as it is reused.
 * `busy` waits as a 429, or a 5xx with `Retry-After`, says, for up to five attempts.
 */
export type RetryCause = 'closed' | 'busy';

class Busy extends Error {}

function pauseAskedFor({ status, headers }: HttpReply): number | undefined {
  const seconds = /^\d+$/.exec(headers['retry-after'] ?? '')?.[0];
  return status === 429 || (status >= 500 && seconds) ? Number(seconds ?? 1) * 1000 : undefined;
}

/** Returns a busy server's last reply when the attempts run out, or the pause would outlast `limitMs`. */
export function withRetries(
  exchange: () => Promise<HttpReply>,
  causes: readonly RetryCause[],
  limitMs: number,
  signal: AbortSignal,
): Promise<HttpReply> {
  const deadline = performance.now() + limitMs;
  return pRetry(
    async (attempt) => {
      const reply = await exchange();
      const pauseMs = causes.includes('busy') ? pauseAskedFor(reply) : undefined;
      if (
        pauseMs === undefined ||
        attempt === MAX_ATTEMPTS ||
        performance.now() + pauseMs >= deadline
      )
        return reply;
      await sleep(pauseMs, undefined, { signal });
      throw new Busy();
    },
    {
      retries: MAX_ATTEMPTS - 1,
      minTimeout: 0,
      shouldRetry: ({ error, attemptNumber }) =>
        error instanceof Busy ||
        (causes.includes('closed') &&
          attemptNumber === 1 &&
          CLOSED_SOCKET_CODES.includes((error as NodeJS.ErrnoException).code ?? '')),
    },
  );
}
