import {
  confirm,
  extend,
  observeReservation,
  release,
  ttlSecondsSchema,
  type LedgerEvent,
  type Reservation,
  type Scene,
} from '@berth/engine';
import { BerthError, fields, parseInput, z } from '@berth/sdk';
import { Injectable } from '@nestjs/common';
import DataLoader from 'dataloader';
import { canSee, type Principal } from '../access/principal.js';
import { ClusterDirectory } from '../clusters/cluster-directory.js';
import { Database } from '../database/database.js';
import { SYSTEM_ACTOR } from '../store/log.js';
import { findReservations, type StoredReservation } from '../store/reservation-table.js';

const { identifier, note, optional, withDefault } = fields;

const releaseSchema = z.object({
  reason: optional(note),
  nodeFault: withDefault(z.boolean(), false),
});

type Command = (scene: Scene, reservation: Reservation) => LedgerEvent[];

@Injectable()
export class ReservationsService {
  /** One query serves a page of decisions. Nothing is cached: a reservation is always current. */
  readonly #stored = new DataLoader(
    (ids: readonly string[]) => findReservations(this.database.sql, ids),
    {
      cache: false,
    },
  );

  constructor(
    private readonly database: Database,
    private readonly directory: ClusterDirectory,
  ) {}

  async find(principal: Principal, id: string): Promise<StoredReservation | undefined> {
    const stored = await this.#stored.load(id);
    return stored && canSee(principal, stored.clusterId) ? stored : undefined;
  }

  confirm(principal: Principal, id: string, givenWorkloadId: string) {
    const workloadId = parseInput(identifier, givenWorkloadId, 'workloadId');
    return this.#change(principal, id, (scene, reservation) =>
      confirm(scene, reservation, workloadId),
    );
  }

  extend(principal: Principal, id: string, givenSeconds: number) {
    const ttlSeconds = parseInput(ttlSecondsSchema, givenSeconds, 'ttlSeconds');
    return this.#change(principal, id, (scene, reservation) =>
      extend(scene, reservation, ttlSeconds),
    );
  }

  release(principal: Principal, id: string, args: unknown) {
    const { reason = null, nodeFault } = parseInput(releaseSchema, args);
    return this.#change(principal, id, (scene, reservation) =>
      release(scene, reservation, { reason, nodeFault }),
    );
  }

  async #change(
    principal: Principal,
    givenId: string,
    command: Command,
  ): Promise<StoredReservation> {
    const stored = await this.find(principal, givenId);
    if (!stored) {
      const message = 'id: there is no such reservation; use the id in Placement.reservation';
      throw new BerthError('NOT_FOUND', message, 'id');
    }
    const { clusterId } = stored;
    const { id, tenant } = stored.reservation;
    const { writer } = await this.directory.require(principal, clusterId);
    return writer.submit(async (transaction) => {
      const scene = transaction.scene(tenant);
      transaction.record(principal.name, command(scene, await transaction.reservation(id)));
      // The snapshot may show its workload already.
      transaction.record(
        SYSTEM_ACTOR,
        observeReservation(scene, await transaction.reservation(id)),
      );
      return { clusterId, reservation: await transaction.reservation(id) };
    });
  }
}
