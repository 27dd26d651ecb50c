import { BerthError, messageOf } from '@berth/sdk';
import type { Runtime } from '../runtime.js';
import { SingleFlight } from '../single-flight.js';
import { discover, type Published } from './discovery.js';

/** The least time between two reads, whatever tokens arrive and whether or not the last read worked. */
const PAUSE_MS = 5000;
const FRESH_MS = 5 * 60_000;
/** Known keys outlast a short outage. They do not last for ever, since the provider may have withdrawn one. */
const USABLE_MS = 60 * 60_000;

const unavailable = (problem: string) => new BerthError('SIGN_IN_UNAVAILABLE', problem);
const unreachable = () =>
  unavailable(
    "Berth cannot read the sign-in provider's keys; the server's log has the cause. Try again shortly.",
  );

/** Keeps what one OpenID Connect provider publishes, and reads it again when that is due. */
export class Provider {
  readonly #reads = new SingleFlight();
  #known: (Published & { readonly readAt: number }) | undefined;
  #triedAt = -Infinity;
  #problem: string | undefined;

  constructor(
    readonly issuer: string,
    private readonly runtime: Pick<Runtime, 'clock' | 'log'>,
  ) {}

  /** Starts a read that nobody waits for. */
  refresh(): void {
    void this.#reads.anew(() => this.#read());
  }

  async current(): Promise<Published> {
    if (this.#age > FRESH_MS) {
      const reading = this.#readUnlessPaused();
      // Once the provider is known to be down, requests that can do without it do not wait for it.
      if (this.#problem === undefined || this.#age > USABLE_MS) await reading;
    }
    if (this.#age > USABLE_MS) throw unreachable();
    return this.#known!;
  }

  /** For a token whose key is unknown. Throws a retryable error unless these keys are recent enough to judge it. */
  async keysFor(issuedAt: number): Promise<Published['keys']> {
    const mustBeReadAfter = Math.min(issuedAt, this.runtime.clock());
    await this.#readUnlessPaused();
    const known = this.#known!;
    if (this.#problem !== undefined) throw unreachable();
    if (known.readAt >= mustBeReadAfter) return known.keys;
    throw unavailable(
      `The token is signed with a key that Berth does not know yet. Try again in ${PAUSE_MS / 1000} s.`,
    );
  }

  get #age(): number {
    return this.runtime.clock() - (this.#known?.readAt ?? -Infinity);
  }

  #readUnlessPaused(): Promise<void> {
    return this.#reads.join(async () => {
      if (this.runtime.clock() - this.#triedAt >= PAUSE_MS) await this.#read();
    });
  }

  async #read(): Promise<void> {
    const { issuer, runtime } = this;
    const readAt = runtime.clock();
    try {
      this.#known = { ...(await discover(issuer)), readAt };
      if (this.#problem !== undefined)
        runtime.log.info({ issuer }, 'The sign-in provider can be read again');
      this.#problem = undefined;
    } catch (error) {
      const problem = messageOf(error);
      if (problem !== this.#problem)
        runtime.log.warn({ issuer, problem }, 'The sign-in provider cannot be read');
      this.#problem = problem;
    }
    this.#triedAt = runtime.clock();
  }
}
