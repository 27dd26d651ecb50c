import { isDeepStrictEqual } from 'node:util';
import type { RateLimit } from '@berth/host';
import { RateLimiterMemory, type RateLimiterRes } from 'rate-limiter-flexible';
import { Overloaded } from '../errors.js';
import type { Runtime } from '../runtime.js';
import { mention, type Principal } from './principal.js';

/** Its HTTP status is 429. */
export class RateExceeded extends Overloaded {}

/** Counts each token's and each account's requests to this replica. */
export class RateLimiter {
  #settings!: RateLimit;
  #usual!: RateLimiterMemory;
  #byActor!: Map<string, RateLimiterMemory>;

  constructor(runtime: Runtime) {
    const adopt = () => this.#adopt(runtime.setup.rateLimit);
    adopt();
    runtime.onReload(adopt);
  }

  async count(principal: Principal): Promise<void> {
    const limiter = this.#byActor.get(principal.name) ?? this.#usual;
    try {
      await limiter.consume(principal.key);
    } catch (refusal) {
      const seconds = Math.max(1, Math.ceil((refusal as RateLimiterRes).msBeforeNext / 1000));
      throw new RateExceeded(
        `The rate limit of ${mention(principal)} is ${limiter.points} requests in ${limiter.duration} s. Try again in ${seconds} s, or ask an admin to raise rateLimit.`,
        seconds,
      );
    }
  }

  #adopt(settings: RateLimit): void {
    if (isDeepStrictEqual(settings, this.#settings)) return;
    const limiterOf = (points: number) =>
      new RateLimiterMemory({ points, duration: settings.seconds });
    this.#settings = settings;
    this.#usual = limiterOf(settings.requests);
    this.#byActor = new Map(
      Object.entries(settings.actors).map(([actor, requests]) => [actor, limiterOf(requests)]),
    );
  }
}
