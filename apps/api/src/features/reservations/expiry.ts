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
    const wake = async (id: string) => (await this.directory.find(id))?.writer.submit(() => {});
    for (const id of await clustersWithDueReservations(this.database.sql, this.runtime.clock()))
      this.#wakes.start(id, () => wake(id).catch(putOff));
  }
}
