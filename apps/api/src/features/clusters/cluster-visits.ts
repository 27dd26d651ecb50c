import { Injectable } from '@nestjs/common';
import { FairQueue } from '../../platform/fair-queue.js';
import { Pace } from '../../platform/pace.js';
import { within } from '../../platform/within.js';
import { Database } from '../../store/postgres/database.js';
import { readVersions } from '../../store/repositories/clusters.js';
import type { Reading } from '../../store/writer/reading.js';
import type { Cluster } from './cluster-directory.js';

const SLOTS = { total: 4, perOwner: 3 };
/** A cluster that takes longer gives its slot back, so that it does not hold up the others. */
const MAX_HOLD_MS = 1000;

type Read = <Result>(work: (reading: Reading) => Result | Promise<Result>) => Promise<Result>;

/** Serves the requests that are about many clusters, a few clusters at a time, so that they fill neither the pool nor the event loop. */
@Injectable()
export class ClusterVisits {
  readonly #slots = new FairQueue(SLOTS);
  readonly #pace = new Pace('cluster visits');

  constructor(private readonly database: Database) {}

  /** Gives each cluster's result, in their order. `read` gives the cluster's state for work that records nothing. */
  async map<Result>(
    owner: string,
    clusters: readonly Cluster[],
    visit: (cluster: Cluster, read: Read) => Promise<Result>,
  ): Promise<Result[]> {
    const ids = clusters.map(({ id }) => id);
    const versions = await this.#slots.run({ owner }, () => readVersions(this.database.sql, ids));
    const results: Promise<Result>[] = [];
    const toVisit = clusters.entries();
    let hasFailed = false;

    const start = async (at: number, cluster: Cluster) => {
      await this.#pace.rest();
      const { id, writer } = cluster;
      // A busy writer has its connection already, so waiting for it takes no other.
      const wasBusy = writer.isBusy;
      results[at] = visit(cluster, (work) => writer.read(versions.get(id), work));
      const ended = results[at].catch(() => (hasFailed = true));
      if (!wasBusy) await within(MAX_HOLD_MS, ended);
    };
    const work = async () => {
      for (const [at, cluster] of toVisit)
        if (!hasFailed) await this.#slots.run({ owner }, () => start(at, cluster));
    };
    await Promise.all(Array.from({ length: SLOTS.perOwner }, work));
    const all = await Promise.all(results);
    // Requests that began together end together, and each has work left to do.
    await this.#pace.rest();
    return all;
  }
}
