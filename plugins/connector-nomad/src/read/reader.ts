import type { Reading } from '@berth/sdk';
import { listAllocations } from '../api/allocations.js';
import type { ApiClient } from '../api/client.js';
import { listNodes } from '../api/nodes.js';
import { toReading } from '../mapping/reading.js';
import type { NomadOptions } from '../options.js';
import { requireFullView } from './access.js';
import { DrainedNodes } from './drained-nodes.js';
import { JobCache } from './job-cache.js';

export class ClusterReader {
  readonly #jobs = new JobCache();
  readonly #drained = new DrainedNodes();

  constructor(
    private readonly client: ApiClient,
    private readonly options: NomadOptions,
  ) {}

  async read(signal: AbortSignal): Promise<Reading> {
    const { client } = this;
    await requireFullView(client, signal);
    // Nodes go first. The other way round, a node that joined in between would look empty, and so
    // would one that took work and was then made ineligible.
    const nodes = await listNodes(client, signal);
    const allocations = await listAllocations(client, true, signal);
    const drainedIds = await this.#drained.among(nodes, client, signal);
    const jobs = this.#jobs.knownFor(allocations);
    return toReading({ nodes, allocations, drainedIds, jobs }, this.options);
  }

  async survey(signal: AbortSignal): Promise<void> {
    const allocations = await listAllocations(this.client, false, signal);
    await this.#jobs.refresh(allocations, this.client, signal);
  }
}
