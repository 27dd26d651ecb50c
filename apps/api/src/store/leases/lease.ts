import { BerthError } from '@berth/sdk';
import { SingleFlight } from '../../platform/single-flight.js';
import { LeaseRow, type LeaseKind } from '../entities/lease.entity.js';
import { inSeconds } from '../postgres/database-time.js';
import type { Session } from '../postgres/session.js';
import type { Holder } from '../repositories/leases.js';

/** How long the work waits after its replica has died. docs/concepts/replicas.md promises these. */
export const LEASE_SECONDS: Record<LeaseKind, number> = {
  poll: 5,
  round: 10,
  check: 10,
  action: 15,
  webhook: 15,
  backtest: 20,
};

const RENEWALS_PER_TERM = 5;

export class LeaseLost extends BerthError {
  constructor(message = 'The lease has passed to another replica', cause?: unknown) {
    super('CONFLICT', message, undefined, { cause });
  }
}

/** A lease that this replica has taken. It renews itself until it is released or lost. */
export class Lease {
  readonly #lost = new AbortController();
  readonly #seconds: number;
  readonly #renewals: NodeJS.Timeout;
  #expiry: NodeJS.Timeout | undefined;
  /** On the monotonic timer, which also runs while the process is paused. */
  #heldUntil = -Infinity;

  constructor(
    private readonly sql: Session,
    readonly holder: Holder,
    askedAt: number,
    private readonly isYielding: () => boolean,
  ) {
    this.#seconds = LEASE_SECONDS[holder.kind];
    // A renewal that fails is tried again, for as long as the last one lasts.
    const inTurn = new SingleFlight();
    const renew = () => void inTurn.join(() => this.#renew(sql)).catch(() => {});
    this.#renewals = setInterval(renew, (this.#seconds * 1000) / RENEWALS_PER_TERM).unref();
    this.#extendFrom(askedAt);
  }

  /** Aborts once the lease cannot be shown to be ours. */
  get signal(): AbortSignal {
    return this.#lost.signal;
  }

  /** It checks the time as well, because a paused process may read Postgres's confirmation after the lease has expired. */
  get isHeld(): boolean {
    if (performance.now() >= this.#heldUntil) this.#lose();
    return !this.signal.aborted;
  }

  requireHeld(): void {
    if (!this.isHeld) throw this.signal.reason;
  }

  /** Renews it, and throws if it is no longer ours. In a transaction, nobody can take it until the commit. */
  async confirm(sql = this.sql): Promise<void> {
    this.requireHeld();
    try {
      await this.#renew(sql);
    } catch (error) {
      // The abort reason is thrown again inside the writer, where an outage error would fail every waiting request.
      this.#lose(new LeaseLost('The lease could not be renewed', error));
      throw error;
    }
    this.requireHeld();
  }

  /** It never rejects: a lease that cannot be handed back expires. */
  async release(): Promise<void> {
    this.#lose();
    const leases = this.sql.repository(LeaseRow);
    await leases.delete(this.holder).catch(() => {});
  }

  async #renew(sql: Session): Promise<void> {
    const askedAt = performance.now();
    const renewal = { yielding: this.isYielding(), expiresAt: inSeconds(this.#seconds) };
    const { affected } = await sql.repository(LeaseRow).update(this.holder, renewal);
    if (affected === 1) this.#extendFrom(askedAt);
    else this.#lose();
  }

  #extendFrom(askedAt: number): void {
    if (this.signal.aborted) return;
    this.#heldUntil = Math.max(this.#heldUntil, askedAt + this.#seconds * 1000);
    clearTimeout(this.#expiry);
    this.#expiry = setTimeout(() => this.#lose(), this.#heldUntil - performance.now()).unref();
  }

  #lose(reason = new LeaseLost()): void {
    clearInterval(this.#renewals);
    clearTimeout(this.#expiry);
    this.#lost.abort(reason);
  }
}
