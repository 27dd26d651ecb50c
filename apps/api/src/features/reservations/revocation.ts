import { isUnverified, type LedgerEvent } from '@berth/engine';
import { Injectable } from '@nestjs/common';
import { Runtime } from '../../platform/runtime.js';
import { Sweep } from '../../platform/sweep.js';
import { SYSTEM_ACTOR } from '../../store/log.js';
import { Database } from '../../store/postgres/database.js';
import { unconfirmedBy } from '../../store/repositories/reservations.js';
import { revokedTenantTokens } from '../../store/repositories/tokens.js';
import { ClusterDirectory } from '../clusters/cluster-directory.js';

const SWEEP_MS = 5000;
/** Longer than any request that was let in before the revocation can still be at work. */
const WATCHED_MS = 10 * 60_000;

/**
 * Frees the unverified reservations of tenants' revoked tokens. The reservations expire and are not
 * released, because their workloads may still be being created, and another token can then still confirm them.
 */
@Injectable()
export class Revocation {
  /** The first sweep covers every token, since a replica may have stopped right after revoking one. */
  #since = 0;

  constructor(
    readonly runtime: Runtime,
    private readonly database: Database,
    private readonly directory: ClusterDirectory,
  ) {}

  @Sweep(SWEEP_MS)
  async sweep(): Promise<void> {
    const now = this.runtime.clock();
    await this.freeHolds(this.#since);
    this.#since = now - WATCHED_MS;
  }

  /** Expires the holds of the tokens that were revoked at `since` or later. */
  async freeHolds(since: number): Promise<void> {
    const { sql } = this.database;
    const names = await revokedTenantTokens(sql, since);
    if (names.length === 0) return;
    for (const { clusterId, ids } of await unconfirmedBy(sql, names)) {
      const { writer } = (await this.directory.find(clusterId))!;
      await writer.submit((transaction) => {
        const { reservations } = transaction.context().state.ledger;
        const events = ids
          .flatMap((id) => reservations.get(id) ?? [])
          // Another token may have confirmed it meanwhile.
          .filter(
            (one) =>
              one.status === 'HELD' ||
              (isUnverified(one) && names.includes(one.claimedBy!)) ||
              (one.alteration && one.deadline !== undefined && one.runningSince === null),
          )
          .map(({ id }): LedgerEvent => ({
            type: 'reservation.expired',
            reservationId: id,
            reason: 'Its token was revoked',
            workloadExists: false,
          }));
        transaction.record(SYSTEM_ACTOR, events);
        transaction.reviewClaims();
      });
    }
  }
}
