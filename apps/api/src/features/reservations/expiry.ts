import { Injectable } from '@nestjs/common';
import { Runtime } from '../../platform/runtime.js';
import { SingleFlight } from '../../platform/single-flight.js';
import { Sweep } from '../../platform/sweep.js';
import { Database } from '../../store/postgres/database.js';
import { clustersWithDueReservations } from '../../store/repositories/reservations.js';
import { ClusterDirectory } from '../clusters/cluster-directory.js';

const SWEEP_MS = 1000;

/** A writer expires what is due before each request. This wakes the writers that have none. */
@Injectable()
export class Expiry {
  readonly #wakes = new SingleFlight();

  constructor(
    readonly runtime: Runtime,
    private readonly database: Database,
    private readonly directory: ClusterDirectory,
  ) {}

  @Sweep(SWEEP_MS)
  async sweep(): Promise<void> {
    const putOff = (err: unknown) => this.runtime.log.debug({ err }, 'An expiry is put off');
    for (const id of await clustersWithDueReservations(this.database.sql, this.runtime.clock()))
      this.#wakes.start(id, () => this.#wake(id).catch(putOff));
  }

  async #wake(clusterId: string): Promise<void> {
    await (await this.directory.find(clusterId))?.writer.submit(() => {});
  }
}
