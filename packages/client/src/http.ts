import pRetry from 'p-retry';
import { badInput, BerthClientError, noAnswer, refusalIn } from './error.js';
import type { Call } from './operation.js';
import { LONGEST_PAUSE_MS, type Settings, type Target } from './options.js';

/** Gives the reply's `data`, trying again while that is safe and may help. */
export async function send(target: Target, call: Call, settings: Settings): Promise<unknown> {
  const body = JSON.stringify(call.operation, refuseNonFinite);
  const attempt = () =>
    post(target, body, settings).catch((error: unknown) => {
      if (error instanceof BerthClientError) {
        error.idempotencyKey = call.idempotencyKey;
        // These three are refused before anything is done; after the others it may have been.
        error.retryable &&=
          call.repeatable ||
          ['STALE_SNAPSHOT', 'OVERLOADED', 'SIGN_IN_UNAVAILABLE'].includes(error.code);
      }
      throw error;
    });
  if (!call.repeatable) return attempt();
  return pRetry(attempt, {
    retries: settings.retries,
    minTimeout: settings.retryDelaySeconds * 1000,
    maxTimeout: LONGEST_PAUSE_MS,
    randomize: true,
    signal: settings.signal,
    async shouldRetry({ error }) {
      if (!(error instanceof BerthClientError && error.retryable)) return false;
      const { retryAfterSeconds = 0 } = error;
      // The caller decides whether so long a wait is worth it.
      if (retryAfterSeconds > Math.max(settings.timeoutSeconds, LONGEST_PAUSE_MS / 1000))
        return false;
      settings.onRetry?.(error);
      if (retryAfterSeconds > 0) await pause(retryAfterSeconds, settings.signal);
      return true;
    },
  }).catch((error: unknown) => {
    // p-retry wraps a reason that is not an Error.
    settings.signal?.throwIfAborted();
    throw error;
  });
}

/** Ends early when the signal aborts. */
function pause(seconds: number, signal: AbortSignal | undefined): Promise<void> {
  return new Promise((resolve) => {
    const end = () => {
      clearTimeout(timer);
      signal?.removeEventListener('abort', end);
      resolve();
    };
    const timer = setTimeout(end, signal?.aborted ? 0 : seconds * 1000);
    signal?.addEventListener('abort', end);
  });
}

/** JSON would send null, which the server reads as "left out". */
function refuseNonFinite(key: string, value: unknown): unknown {
  if (typeof value !== 'number' || Number.isFinite(value)) return value;
  throw badInput(/^v?\d+$/.test(key) ? 'arguments' : key, `${value} is not a finite number`);
}

async function post(target: Target, body: string, settings: Settings): Promise<unknown> {
  const { status, text, retryAfter } = await exchange(target, body, settings);
  const reply = parseJson(text);
  const refusal = refusalIn(reply?.errors);
  const gatewayFault = status >= 500 || status === 429 || status === 408;
  // A gateway's own JSON may have `errors` too, but not with a code.
  if (refusal && !(gatewayFault && refusal.code === 'BAD_REQUEST')) throw refusal;
  if (status === 200 && typeof reply?.data === 'object' && reply.data) return reply.data;
  const message = `${target.endpoint.href} answered HTTP ${status}, and not as a Berth server does.`;
  const retryAfterSeconds = /^\d+$/.test(retryAfter ?? '') ? Number(retryAfter) : undefined;
  throw new BerthClientError('BAD_RESPONSE', message, {
    status,
    retryable: gatewayFault,
    retryAfterSeconds,
  });
}

async function exchange(target: Target, body: string, { signal, timeoutSeconds }: Settings) {
  const { endpoint, authorization, fetch = globalThis.fetch } = target;
  const timeout = AbortSignal.timeout(Math.ceil(timeoutSeconds * 1000));
  try {
    const response = await fetch(endpoint, {
      method: 'POST',
      headers: { authorization, 'content-type': 'application/json' },
      body,
      // The token is for this address alone.
      redirect: 'manual',
      signal: signal ? AbortSignal.any([signal, timeout]) : timeout,
    });
    const retryAfter = response.headers.get('retry-after');
    return { status: response.status, retryAfter, text: await response.text() };
  } catch (error) {
    signal?.throwIfAborted();
    if (timeout.aborted) {
      const message = `No answer from ${endpoint.href} within ${timeoutSeconds} s.`;
      throw new BerthClientError('TIMEOUT', message, { retryable: true });
    }
    // Node's `fetch` itself says only "fetch failed".
    const { message, code } = ((error as Error).cause ?? error) as Error & { code?: string };
    throw noAnswer(endpoint, message || String(code), error);
  }
}

function parseJson(text: string): { data?: unknown; errors?: unknown } | null {
  try {
    return JSON.parse(text) as object | null;
  } catch {
    return null;
  }
}
