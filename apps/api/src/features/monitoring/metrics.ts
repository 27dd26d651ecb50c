import { Injectable } from '@nestjs/common';
import { Counter, Histogram, Registry } from 'prom-client';
import { ClusterDirectory } from '../clusters/cluster-directory.js';
import { clusterGauges } from './cluster-gauges.js';

/** What this replica has done since it started. */
@Injectable()
export class Metrics {
  readonly #registry = new Registry();

  readonly operationSeconds = new Histogram({
    name: 'berth_operation_duration_seconds',
    help: 'How long queries and mutations took, by their error code or OK.',
    labelNames: ['operation', 'code'],
    buckets: [0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10, 60],
    registers: [this.#registry],
  });

  constructor(private readonly directory: ClusterDirectory) {
    const decisions = new Counter({
      name: 'berth_decisions_total',
      help: 'The decisions that this replica has stored.',
      labelNames: ['cluster', 'kind', 'outcome'],
      registers: [this.#registry],
    });
    directory.commits.on('decision', ({ clusterId, kind, answer }) =>
      decisions.inc({ cluster: clusterId, kind, outcome: answer.outcome }),
    );
  }

  async text(): Promise<string> {
    return Registry.merge([
      this.#registry,
      await clusterGauges(await this.directory.all()),
    ]).metrics();
  }
}
