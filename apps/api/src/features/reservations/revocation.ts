import { isUnverified, type LedgerEvent } from '@berth/engine';
import { Injectable } from '@nestjs/common';
import { Interval } from '@nestjs/schedule';
import { ClusterDirectory } from '../clusters/cluster-directory.js';
import { Database } from '../../store/postgres/database.js';
import { Runtime } from '../../platform/runtime.js';
import { SingleFlight } from '../../platform/single-flight.js';
import { SYSTEM_ACTOR } from '../../store/log.js';
import { unconfirmedBy } from '../../store/repositories/reservations.js';

const SWEEP_MS = 5000;
/** Longer than any request that was let in before the revocation can still be at work. */
const WATCHED_MS = 10 * 60_000;

/**
 * Frees what tenants' revoked tokens hold on their word alone. The reservations expire and are not
 * released, because their workloads may be in the making, and another token can then still confirm them.
 */
@Injectable()
export class Revocation {
  /** The first sweep covers every token, since a replica may have stopped right after revoking one. */
  #since = 0;
  readonly #sweeps = new SingleFlight();

  constructor(
    private readonly runtime: Runtime,
    private readonly database: Database,
    private readonly directory: ClusterDirectory,
  ) {}

  @Interval(SWEEP_MS)
  sweep(): Promise<void> {
    return this.#sweeps
      .join(async () => {
        const now = this.runtime.clock();
        await this.freeHolds(this.#since);
        this.#since = now - WATCHED_MS;
      })
      .catch((error: unknown) =>
        this.runtime.log.debug({ err: error }, "Freeing revoked tokens' holds is put off"),
      );
  }

  /** For the tokens that were revoked at `since` or later, unless a new token has taken the name. */
  async freeHolds(since: number): Promise<void> {
    const { sql } = this.database;
    const revoked = await sql<{ name: string }>(
      `SELECT name FROM api_tokens WHERE revoked_at >= $1 AND tenant IS NOT NULL
       EXCEPT SELECT name FROM api_tokens WHERE revoked_at IS NULL`,
      [new Date(since)],
    );
    if (revoked.length === 0) return;
    const names = revoked.map(({ name }) => name);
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
