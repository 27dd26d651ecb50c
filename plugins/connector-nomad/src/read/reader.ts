import type { Reading } from '@berth/sdk';
import { listAllocations } from '../api/allocations.js';
import type { ApiClient } from '../api/client.js';
import { isUp, listNodes } from '../api/nodes.js';
import type { NomadOptions } from '../api/options.js';
import { mayBeDrained } from '../mapping/nodes.js';
import { toReading } from '../mapping/reading.js';
import { requireFullView } from './access.js';
import { JobCache } from './job-cache.js';
import { NodeCache } from './node-cache.js';

/** A plan reads the cluster within this time of its survey. */
const RECENT_MS = 60_000;

export class ClusterReader {
  readonly #jobs = new JobCache();
  readonly #nodes = new NodeCache();
  #surveyedAt = 0;

  constructor(
    private readonly client: ApiClient,
    private readonly options: NomadOptions,
  ) {}

  async read(signal: AbortSignal): Promise<Reading> {
    const { client } = this;
    await requireFullView(client, signal);
    // Nodes go first. The other way round, a node that joined in between would look empty, and so
    // would one that took work and was then made ineligible.
    const rows = await listNodes(client, signal);
    const allocations = await listAllocations(client, true, signal);
    await this.#nodes.refresh(rows.filter(mayBeDrained), client, signal);
    signal.throwIfAborted();
    const nodes = this.#nodes.knownFor(rows);
    const jobs = this.#jobs.knownFor(allocations);
    const isSurveyed = Date.now() - this.#surveyedAt < RECENT_MS;
    return toReading({ nodes, allocations, jobs, isSurveyed }, this.options);
  }

  async survey(signal: AbortSignal): Promise<void> {
    // A survey that fails counts too, so that the next plan keeps the nodes whose jobs it did not read.
    await this.#refresh(signal).finally(() => (this.#surveyedAt = Date.now()));
  }

  async #refresh(signal: AbortSignal): Promise<void> {
    const { client } = this;
    const rows = await listNodes(client, signal);
    const allocations = await listAllocations(client, false, signal);
    await Promise.all([
      this.#nodes.refresh(rows.filter(isUp), client, signal),
      this.#jobs.refresh(allocations, client, signal),
    ]);
  }
}
