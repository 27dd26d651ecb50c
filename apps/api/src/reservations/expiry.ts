import { Injectable } from '@nestjs/common';
import { Interval } from '@nestjs/schedule';
import { ClusterDirectory } from '../clusters/cluster-directory.js';
import { Database } from '../database/database.js';
import { Runtime } from '../runtime.js';
import { clustersWithDueReservations } from '../store/reservation-table.js';

const SWEEP_MS = 1000;

/** A writer expires what is due before each request. This wakes the writers that have none. */
@Injectable()
export class Expiry {
  readonly #sweeping = new Set<string>();

  constructor(
    private readonly runtime: Runtime,
    private readonly database: Database,
    private readonly directory: ClusterDirectory,
  ) {}

  @Interval(SWEEP_MS)
  async sweep(): Promise<void> {
    try {
      const due = await clustersWithDueReservations(this.database.sql, this.runtime.clock());
      await Promise.all(due.filter((id) => !this.#sweeping.has(id)).map((id) => this.#wake(id)));
    } catch (error) {
      this.runtime.log.debug({ err: error }, 'Expiry is put off until the next sweep');
    }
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
