import {
  ClaimRefused,
  confirm,
  confirmAsTenant,
  deadlineOf,
  extend,
  observeReservation,
  release,
  requireQuotaToRevive,
  ttlSecondsSchema,
  type Context,
  type LedgerEvent,
  type Reservation,
} from '@berth/engine';
import { fields, parseInput, z } from '@berth/sdk';
import { Resolver } from '@nestjs/graphql';
import type {
  QueryReservationArgs,
  MutationConfirmReservationArgs,
  MutationExtendReservationArgs,
  MutationReleaseReservationArgs,
} from '../../generated/schema.js';
import type { Principal } from '../../platform/access/principal.js';
import { notFound } from '../../platform/errors.js';
import { Mutation, Query } from '../../platform/graphql/operations.js';
import { SYSTEM_ACTOR } from '../../store/log.js';
import { ClusterDirectory } from '../clusters/cluster-directory.js';
import { Poller } from '../clusters/poller.js';
import { TotalQuotas } from '../tenants/total-quotas.js';
import { requireRoomFor } from './hold-budget.js';
import { reservationView } from './reservation.view.js';
import { ReservationsService } from './reservations.service.js';

const { identifier, note, optional, withDefault } = fields;

const releaseSchema = z.object({
  reason: optional(note),
  nodeFault: withDefault(z.boolean(), false),
});

type Command = (context: Context, reservation: Reservation) => LedgerEvent[];

@Resolver()
export class ReservationsResolver {
  constructor(
    private readonly service: ReservationsService,
    private readonly directory: ClusterDirectory,
    private readonly poller: Poller,
    private readonly quotas: TotalQuotas,
  ) {}

  @Query('AUDITOR', { forTenants: true })
  reservation(principal: Principal, { id }: QueryReservationArgs) {
    return this.service.find(principal, id);
  }

  @Mutation('PLACER', { forTenants: true })
  async confirmReservation(principal: Principal, { id, ...args }: MutationConfirmReservationArgs) {
    const workloadId = parseInput(identifier, args.workloadId, 'workloadId');
    const submit = () =>
      this.#change(principal, id, (context, reservation) =>
        principal.tenant === null
          ? confirm(context, reservation, workloadId)
          : confirmAsTenant(context, reservation, workloadId, principal.name),
      );
    const attempt = () => this.quotas.retrying(submit);
    try {
      return await attempt();
    } catch (error) {
      if (!(error instanceof ClaimRefused)) throw error;
      // The workload may have been made, or its id given out again, since the last poll.
      await this.poller.pollBriefly((await this.service.find(principal, id))!.clusterId);
      return attempt();
    }
  }

  @Mutation('PLACER', { forTenants: true })
  extendReservation(principal: Principal, { id, ...args }: MutationExtendReservationArgs) {
    const ttlSeconds = parseInput(ttlSecondsSchema, args.ttlSeconds, 'ttlSeconds');
    return this.#change(principal, id, (context, reservation) =>
      extend(
        context,
        reservation,
        ttlSeconds,
        principal.tenant === null ? undefined : deadlineOf(context.policy, reservation),
      ),
    );
  }

  @Mutation('PLACER', { forTenants: true })
  releaseReservation(principal: Principal, { id, ...args }: MutationReleaseReservationArgs) {
    const { reason = null, nodeFault } = parseInput(releaseSchema, args);
    return this.#change(principal, id, (context, reservation) =>
      // A tenant's report of a fault must not put a node on cooldown for everyone.
      release(context, reservation, { reason, nodeFault: nodeFault && principal.tenant === null }),
    );
  }

  async #change(principal: Principal, givenId: string, command: Command) {
    const stored = await this.service.find(principal, givenId);
    if (!stored) {
      throw notFound('id', 'there is no such reservation; use the id in Placement.reservation');
    }
    const { clusterId, id, tenant } = stored;
    const { writer } = await this.directory.require(principal, clusterId);
    return writer.submit(async (transaction) => {
      const context = transaction.context(tenant);
      const reservation = await transaction.reservation(id);
      const events = command(context, reservation);
      const revival = events.find((event) => event.type === 'reservation.confirmed');
      if (revival?.revived) {
        requireRoomFor(transaction, principal, [reservation]);
        const tenants = tenant === null ? [] : [tenant];
        const totalQuotas = await this.quotas.inForce(transaction, clusterId, tenants, true);
        const isPlatform = principal.tenant === null;
        requireQuotaToRevive(
          { ...context, totalQuotas },
          reservation,
          revival.workloadId,
          isPlatform,
        );
      }
      transaction.record(principal.name, events);
      // The snapshot may show its workload already.
      transaction.record(
        SYSTEM_ACTOR,
        observeReservation(context, await transaction.reservation(id)),
      );
      transaction.reviewClaims(reservation.workload.name);
      return reservationView({ clusterId, reservation: await transaction.reservation(id) });
    });
  }
}
