import type { Dice } from '@berth/testkit';
import pRetry from 'p-retry';
import { TOKEN, type Replica } from './replica.js';

const GIVE_UP_MS = 120_000;
const AVOID_MS = 1500;

/** A request, over all of its attempts. */
interface Call {
  answer?: Promise<unknown>;
}

export interface Attempt {
  readonly replica: Replica;
  readonly call: Call;
  /** Resolves to when it failed, or to nothing. */
  readonly failure: Promise<{ at: number } | undefined>;
}

interface Reply<Value> {
  data: Record<string, Value>;
  errors?: [{ message: string; extensions: object }];
}

/** Sends each request to some replica, and to others until one answers it or refuses it for good. */
export class Balancer {
  /** Those in progress. */
  attempts = new Set<Attempt>();
  retries = 0;
  #avoidedUntil = new Map<Replica, number>();

  constructor(
    private readonly replicas: readonly Replica[],
    private readonly dice: Dice,
  ) {}

  /** Gives the value of the request's only field. */
  send<Value>(query: string, variables = {}, timeoutMs = 4000): Promise<Value> {
    const call: Call = {};
    const body = JSON.stringify({ query, variables });
    const answer = pRetry(() => this.#attempt<Value>(call, body, timeoutMs), {
      retries: Infinity,
      maxRetryTime: GIVE_UP_MS,
      minTimeout: 50,
      maxTimeout: 400,
      shouldRetry: ({ error }) => 'retryable' in error && error.retryable === true,
    });
    call.answer = answer;
    return answer;
  }

  attemptsAt(replica: Replica) {
    return [...this.attempts].filter((attempt) => attempt.replica === replica);
  }

  #pick() {
    const healthy = this.replicas.filter((one) => (this.#avoidedUntil.get(one) ?? 0) <= Date.now());
    return this.dice.pick(healthy.length > 0 ? healthy : this.replicas);
  }

  async #attempt<Value>(call: Call, body: string, timeoutMs: number) {
    const replica = this.#pick();
    const result = post<Value>(replica, body, timeoutMs);
    const failure = result.then(
      () => undefined,
      () => {
        this.retries++;
        // A replica that is silent would otherwise soon have every client waiting for it.
        this.#avoidedUntil.set(replica, Date.now() + AVOID_MS + timeoutMs / 2);
        return { at: Date.now() };
      },
    );
    const attempt = { replica, call, failure };
    this.attempts.add(attempt);
    return result.finally(() => this.attempts.delete(attempt));
  }
}

async function post<Value>({ url }: Replica, body: string, timeoutMs: number) {
  const { data, errors } = await fetch(`${url}/graphql`, {
    method: 'POST',
    headers: { authorization: `Bearer ${TOKEN}`, 'content-type': 'application/json' },
    body,
    signal: AbortSignal.timeout(timeoutMs),
  })
    .then((response) => response.json() as Promise<Reply<Value>>)
    .catch((error) => {
      throw Object.assign(new Error(`No answer: ${error.message}`), { retryable: true });
    });
  if (errors) throw Object.assign(new Error(errors[0].message), errors[0].extensions);
  return Object.values(data)[0]!;
}
