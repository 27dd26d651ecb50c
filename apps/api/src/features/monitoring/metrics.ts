import { SCHEDULED, type ActionKind } from '@berth/engine';
import { Injectable } from '@nestjs/common';
import { Counter, Histogram, Registry } from 'prom-client';
import { Pace } from '../../platform/pace.js';
import { Runtime } from '../../platform/runtime.js';
import { SingleFlight } from '../../platform/single-flight.js';
import { Database } from '../../store/postgres/database.js';
import { ClusterDirectory } from '../clusters/cluster-directory.js';
import { ClusterVisits } from '../clusters/cluster-visits.js';
import { webhooksOf } from '../webhooks/subscriptions.js';
import { clusterGauges } from './cluster-gauges.js';

const ACTION_KINDS: readonly ActionKind[] = [
  'MIGRATION',
  'DISK_MOVE',
  'NODE_REMOVAL',
  'NODE_ORDER',
  'NODE_SERVICE',
  'LEVELLING',
];

/** What this replica has done since it started. */
@Injectable()
export class Metrics {
  readonly #registry = new Registry();
  readonly #scrapes = new SingleFlight<Buffer>();

  readonly operationSeconds = new Histogram({
    name: 'berth_operation_duration_seconds',
    help: 'How long queries and mutations took, by their error code or OK.',
    labelNames: ['operation', 'code'],
    buckets: [0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10, 60],
    registers: [this.#registry],
  });

  constructor(
    private readonly runtime: Runtime,
    private readonly database: Database,
    private readonly directory: ClusterDirectory,
    private readonly visits: ClusterVisits,
  ) {
    const decisions = new Counter({
      name: 'berth_decisions_total',
      help: 'The decisions that this replica has stored.',
      labelNames: ['cluster', 'kind', 'outcome'],
      registers: [this.#registry],
    });
    directory.commits.on('changes', (changes) => {
      for (const { clusterId, kind, answer } of changes.decisions)
        decisions.inc({ cluster: clusterId, kind, outcome: answer.outcome });
    });
  }

  /** Scrapes that come together share one text. */
  text(): Promise<Buffer> {
    return this.#scrapes.anew(() => this.#write());
  }

  async #write(): Promise<Buffer> {
    const pace = new Pace('metrics');
    const clusters = await this.directory.all();
    for (const { id } of clusters) {
      await pace.rest();
      this.#startCounting(id);
    }
    await this.#stopCountingAllBut(new Set(clusters.map(({ id }) => id)));
    const registry = Registry.merge([
      this.#registry,
      this.runtime.failures.registry,
      await clusterGauges(clusters, this.database.sql, this.visits),
    ]);
    const parts: Buffer[] = [];
    for (const { name } of registry.getMetricsAsArray()) {
      await pace.rest();
      parts.push(Buffer.from(`${await registry.getSingleMetricAsString(name)}\n\n`));
    }
    return Buffer.concat(parts);
  }

  /** The series of a cluster that has been removed would otherwise stay until a restart. */
  async #stopCountingAllBut(clusterIds: ReadonlySet<unknown>): Promise<void> {
    for (const registry of [this.#registry, this.runtime.failures.registry])
      for (const counter of registry.getMetricsAsArray()) {
        if (!(counter instanceof Counter)) continue;
        for (const { labels } of (await counter.get()).values)
          if ('cluster' in labels && !clusterIds.has(labels['cluster'])) counter.remove(labels);
      }
  }

  /** `increase()` misses the first failure of a series that did not exist before it. */
  #startCounting(cluster: string): void {
    const { failures, setup } = this.runtime;
    failures.halts.inc({ cluster }, 0);
    failures.reads.inc({ cluster }, 0);
    for (const kind of ACTION_KINDS) failures.actions.inc({ cluster, kind }, 0);
    for (const schedule of SCHEDULED) failures.rounds.inc({ cluster, schedule }, 0);
    for (const { name: webhook } of webhooksOf(setup, cluster)) {
      failures.deliveries.inc({ cluster, webhook }, 0);
      failures.drops.inc({ cluster, webhook }, 0);
    }
  }
}
