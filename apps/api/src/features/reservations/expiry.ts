import { Injectable } from '@nestjs/common';
import { Interval } from '@nestjs/schedule';
import { Runtime } from '../../platform/runtime.js';
import { SingleFlight } from '../../platform/single-flight.js';
import { Database } from '../../store/postgres/database.js';
import { clustersWithDueReservations } from '../../store/repositories/reservations.js';
import { ClusterDirectory } from '../clusters/cluster-directory.js';

const SWEEP_MS = 1000;

/** A writer expires what is due before each request. This wakes the writers that have none. */
@Injectable()
export class Expiry {
  readonly #sweeping = new Set<string>();
  readonly #looks = new SingleFlight();

  constructor(
    private readonly runtime: Runtime,
    private readonly database: Database,
    private readonly directory: ClusterDirectory,
  ) {}

  @Interval(SWEEP_MS)
  sweep(): Promise<void> {
    const putOff = (error: unknown) =>
      this.runtime.log.debug({ err: error }, 'Expiry is put off until the next sweep');
    return this.#looks
      .join(async () => {
        const due = await clustersWithDueReservations(this.database.sql, this.runtime.clock());
        for (const id of due) if (!this.#sweeping.has(id)) this.#wake(id).catch(putOff);
      })
      .catch(putOff);
  }

  async #wake(clusterId: string): Promise<void> {
    this.#sweeping.add(clusterId);
    try {
      await (await this.directory.find(clusterId))?.writer.submit(() => {});
    } finally {
      this.#sweeping.delete(clusterId);
    }
  }
}
