import pRetry from 'p-retry';
import { TOKEN } from './replica.mjs';

const GIVE_UP_MS = 120_000;
const AVOID_MS = 1500;

/** Sends each request to some replica, and to others until one answers it or refuses it for good. */
export class Balancer {
  /** Those in progress. An attempt's `failure` resolves to when it failed, or to nothing. */
  attempts = new Set();
  retries = 0;
  #avoidedUntil = new Map();

  constructor(replicas, dice) {
    Object.assign(this, { replicas, dice });
  }

  /** Gives the value of the request's only field. */
  send(query, variables = {}, timeoutMs = 4000) {
    const call = {};
    const body = JSON.stringify({ query, variables });
    call.answer = pRetry(() => this.#attempt(call, body, timeoutMs), {
      retries: Infinity,
      maxRetryTime: GIVE_UP_MS,
      minTimeout: 50,
      maxTimeout: 400,
      shouldRetry: ({ error }) => error.retryable,
    });
    return call.answer;
  }

  attemptsAt(replica) {
    return [...this.attempts].filter((attempt) => attempt.replica === replica);
  }

  #pick() {
    const healthy = this.replicas.filter((one) => !(this.#avoidedUntil.get(one) > Date.now()));
    return this.dice.pick(healthy.length > 0 ? healthy : this.replicas);
  }

  async #attempt(call, body, timeoutMs) {
    const replica = this.#pick();
    const attempt = { replica, call };
    const result = post(replica, body, timeoutMs);
    attempt.failure = result.then(
      () => undefined,
      () => {
        this.retries++;
        // A replica that is silent would otherwise soon have every client waiting for it.
        this.#avoidedUntil.set(replica, Date.now() + AVOID_MS + timeoutMs / 2);
        return { at: Date.now() };
      },
    );
    this.attempts.add(attempt);
    return result.finally(() => this.attempts.delete(attempt));
  }
}

async function post({ url }, body, timeoutMs) {
  const { data, errors } = await fetch(`${url}/graphql`, {
    method: 'POST',
    headers: { authorization: `Bearer ${TOKEN}`, 'content-type': 'application/json' },
    body,
    signal: AbortSignal.timeout(timeoutMs),
  })
    .then((response) => response.json())
    .catch((error) => {
      throw Object.assign(new Error(`No answer: ${error.message}`), { retryable: true });
    });
  if (errors) throw Object.assign(new Error(errors[0].message), errors[0].extensions);
  return Object.values(data)[0];
}
