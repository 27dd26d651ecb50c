import { Injectable } from '@nestjs/common';
import pLimit from 'p-limit';
import { overloaded } from '../../platform/errors.js';
import { Runtime } from '../../platform/runtime.js';
import { SingleFlight } from '../../platform/single-flight.js';
import { Database } from '../../store/postgres/database.js';
import { isOutage, type Sql } from '../../store/postgres/sql.js';
import { readUse, type StoredUse, type UseRow } from '../../store/repositories/tenant-use.js';
import { ClusterDirectory } from '../clusters/cluster-directory.js';
import { Poller } from '../clusters/poller.js';

/** This leaves most of the pool to other requests. */
const CLUSTERS_AT_ONCE = 4;

/** Reads tenants' use with no cluster's lock. A cluster stores its use only once that has been needed. */
@Injectable()
export class UseReader {
  readonly #starts = new SingleFlight();
  readonly #inTurn = pLimit(CLUSTERS_AT_ONCE);

  constructor(
    private readonly runtime: Runtime,
    private readonly database: Database,
    private readonly directory: ClusterDirectory,
    private readonly poller: Poller,
  ) {}

  /** What is stored now. */
  stored(sql: Sql, tenants: readonly string[]): Promise<StoredUse> {
    return readUse(
      sql,
      tenants,
      this.runtime.setup.clusters.map(({ id }) => id),
    );
  }

  /** The use in every cluster. It may wait for clusters' writers, so never call it from one. */
  async read(tenants: readonly string[]): Promise<readonly UseRow[]> {
    for (;;) {
      const { rows, missingIds } = await this.stored(this.database.sql, tenants);
      if (missingIds.length === 0) return rows;
      await this.startStoring(missingIds);
    }
  }

  /** Resolves once these clusters store their use, and have committed all that they had begun. */
  async startStoring(clusterIds: readonly string[]): Promise<void> {
    await Promise.all(clusterIds.map((id) => this.#starts.join(() => this.#start(id), id)));
  }

  async #start(clusterId: string): Promise<void> {
    try {
      await this.poller.firstPollIfPrompt(clusterId);
      const cluster = await this.directory.find(clusterId);
      await this.#inTurn(() => cluster?.writer.submit((transaction) => transaction.storeUse()));
    } catch (err) {
      if (isOutage(err)) throw err;
      this.runtime.log.error({ err, clusterId }, "The tenants' use could not be counted");
      // The token may not be one that can see this cluster.
      throw overloaded(
        "The use in one of the clusters could not be counted; the server's log says why.",
      );
    }
  }
}
