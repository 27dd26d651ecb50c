import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { Runtime } from '../../platform/runtime.js';
import type { LeaseKind } from '../entities/lease.entity.js';
import { Database } from '../postgres/database.js';
import { takeLease } from '../repositories/leases.js';
import { Lease, LEASE_SECONDS } from './lease.js';

/** Gives each piece of work that must happen once to one replica at a time. */
@Injectable()
export class Leases {
  readonly #held = new Set<Lease>();

  constructor(
    private readonly runtime: Runtime,
    private readonly database: Database,
  ) {
    // An action may be in the middle of a call to its backend, so its turn is left to end first.
    runtime.shutdown.onBegin(async () => {
      const returned = [...this.#held].filter(({ holder }) => holder.kind !== 'action');
      await Promise.all(returned.map((lease) => lease.release()));
    });
  }

  /**
   * Undefined when another holds it, or this replica is stopping. While `isYielding` says that this
   * replica has trouble with the work, one that has none may take the lease from it.
   */
  async take(kind: LeaseKind, id: string, isYielding = () => false): Promise<Lease | undefined> {
    const { sql } = this.database;
    const { shutdown } = this.runtime;
    const [holder, askedAt] = [{ kind, id, owner: randomUUID() }, performance.now()];
    if (shutdown.hasBegun || !(await takeLease(sql, holder, LEASE_SECONDS[kind], isYielding())))
      return undefined;
    const lease = new Lease(sql, holder, askedAt, isYielding);
    if (shutdown.hasBegun) return lease.release().then(() => undefined);
    this.#held.add(lease);
    lease.signal.addEventListener('abort', () => this.#held.delete(lease));
    return lease;
  }

  /** Does the work under the lease, or nothing if the lease is not to be had. */
  async run(kind: LeaseKind, id: string, work: (lease: Lease) => Promise<void>): Promise<void> {
    const lease = await this.take(kind, id);
    if (lease) await work(lease).finally(() => lease.release());
  }
}
