import {
  ClaimRefused,
  confirm,
  confirmAsTenant,
  deadlineOf,
  extend,
  observeReservation,
  release,
  ttlSecondsSchema,
  type LedgerEvent,
  type Reservation,
  type Context,
} from '@berth/engine';
import { fields, parseInput, z } from '@berth/sdk';
import { Injectable } from '@nestjs/common';
import DataLoader from 'dataloader';
import { canRead, type Principal } from '../../platform/access/principal.js';
import { notFound } from '../../platform/errors.js';
import { SYSTEM_ACTOR } from '../../store/log.js';
import { Database } from '../../store/postgres/database.js';
import { findReservations, type StoredReservation } from '../../store/repositories/reservations.js';
import { ClusterDirectory } from '../clusters/cluster-directory.js';
import { Poller } from '../clusters/poller.js';
import { requireRoomFor } from './hold-budget.js';

const { identifier, note, optional, withDefault } = fields;

const releaseSchema = z.object({
  reason: optional(note),
  nodeFault: withDefault(z.boolean(), false),
});

type Command = (context: Context, reservation: Reservation) => LedgerEvent[];

@Injectable()
export class ReservationsService {
  /** One query serves a page of decisions. Nothing is cached: a reservation is always current. */
  readonly #stored = new DataLoader(
    (ids: readonly string[]) => findReservations(this.database.sql, ids),
    { cache: false },
  );

  constructor(
    private readonly database: Database,
    private readonly directory: ClusterDirectory,
    private readonly poller: Poller,
  ) {}

  async find(principal: Principal, id: string): Promise<StoredReservation | undefined> {
    const stored = await this.#stored.load(id);
    return stored && canRead(principal, { ...stored, tenant: stored.reservation.tenant })
      ? stored
      : undefined;
  }

  async confirm(principal: Principal, id: string, givenWorkloadId: string) {
    const workloadId = parseInput(identifier, givenWorkloadId, 'workloadId');
    const attempt = () =>
      this.#change(principal, id, (context, reservation) =>
        principal.tenant === null
          ? confirm(context, reservation, workloadId)
          : confirmAsTenant(context, reservation, workloadId, principal.name),
      );
    try {
      return await attempt();
    } catch (error) {
      if (!(error instanceof ClaimRefused)) throw error;
      // The workload may have been made, or its id given out again, since the last poll.
      await this.poller.pollBriefly((await this.find(principal, id))!.clusterId);
      return attempt();
    }
  }

  extend(principal: Principal, id: string, givenSeconds: number) {
    const ttlSeconds = parseInput(ttlSecondsSchema, givenSeconds, 'ttlSeconds');
    return this.#change(principal, id, (context, reservation) =>
      extend(
        context,
        reservation,
        ttlSeconds,
        principal.tenant === null ? undefined : deadlineOf(context.policy, reservation),
      ),
    );
  }

  release(principal: Principal, id: string, args: unknown) {
    const { reason = null, nodeFault } = parseInput(releaseSchema, args);
    return this.#change(principal, id, (context, reservation) =>
      // A tenant's report of a fault must not put a node on cooldown for everyone.
      release(context, reservation, { reason, nodeFault: nodeFault && principal.tenant === null }),
    );
  }

  async #change(
    principal: Principal,
    givenId: string,
    command: Command,
  ): Promise<StoredReservation> {
    const stored = await this.find(principal, givenId);
    if (!stored) {
      throw notFound('id', 'there is no such reservation; use the id in Placement.reservation');
    }
    const { clusterId } = stored;
    const { id, tenant } = stored.reservation;
    const { writer } = await this.directory.require(principal, clusterId);
    return writer.submit(async (transaction) => {
      const context = transaction.context(tenant);
      const reservation = await transaction.reservation(id);
      const events = command(context, reservation);
      if (events.some((event) => 'revived' in event))
        requireRoomFor(transaction, principal, [reservation]);
      transaction.record(principal.name, events);
      // The snapshot may show its workload already.
      transaction.record(
        SYSTEM_ACTOR,
        observeReservation(context, await transaction.reservation(id)),
      );
      transaction.reviewClaims(reservation.workload.name);
      return { clusterId, reservation: await transaction.reservation(id) };
    });
  }
}
