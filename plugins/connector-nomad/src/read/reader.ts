import type { Reading } from '@berth/sdk';
import { jobKey, listAllocations } from '../api/allocations.js';
import type { ApiClient } from '../api/client.js';
import { isUp, listNodes } from '../api/nodes.js';
import type { NomadOptions } from '../api/options.js';
import { mayBeDrained } from '../mapping/nodes.js';
import { toReading } from '../mapping/reading.js';
import { requireFullView } from './access.js';
import { BlockedWorkReader } from './blocked-work.js';
import { JobCache } from './job-cache.js';
import { NodeCache } from './node-cache.js';
import { SystemJobReader } from './system-jobs.js';

/** A plan reads the cluster within this time of its survey. */
const RECENT_MS = 60_000;

export class ClusterReader {
  readonly #jobs = new JobCache();
  readonly #nodes = new NodeCache();
  readonly #blockedWork: BlockedWorkReader;
  readonly #systemJobs: SystemJobReader;
  #surveyedAt = 0;

  constructor(
    private readonly client: ApiClient,
    private readonly options: NomadOptions,
  ) {
    this.#blockedWork = new BlockedWorkReader(client);
    this.#systemJobs = new SystemJobReader(client);
  }

  async read(signal: AbortSignal): Promise<Reading> {
    const { client } = this;
    const { mayListJobs } = await requireFullView(client, signal);
    // Nodes go first. The other way round, a node that joined in between would look empty, and so
    // would one that took work and was then made ineligible.
    const rows = await listNodes(client, signal);
    const allocations = await listAllocations(client, true, signal);
    // Blocked work goes last, so that an allocation which is placed meanwhile does not count twice.
    const grows = this.options.pools.some(({ flavors }) => flavors.length > 0);
    const [blocked, system] = await Promise.all([
      this.#blockedWork.read(rows, signal),
      grows ? this.#systemJobs.read(allocations, mayListJobs, signal) : undefined,
    ]);
    // A node's flavor, and whether pending work fits it, show only in its own record.
    const isNeeded = blocked.jobs.length > 0 ? isUp : mayBeDrained;
    await this.#nodes.refresh(grows ? rows : rows.filter(isNeeded), client, signal);
    signal.throwIfAborted();

    const nodes = this.#nodes.knownFor(rows);
    const jobs = new Map([
      ...this.#jobs.knownFor(allocations),
      ...(system?.jobs ?? []),
      ...blocked.jobs.map(({ id, job }) => [jobKey(id), job] as const),
    ]);
    const isSurveyed = Date.now() - this.#surveyedAt < RECENT_MS;
    const state = { nodes, allocations, jobs, isSurveyed, blocked, now: client.now() };
    const { inventory, warnings = [] } = toReading(state, this.options);
    const unread = 'a system job could not be read, so a flavor may show too much room';
    return {
      inventory,
      warnings: system?.problem ? [...warnings, `${unread}: ${system.problem}`] : warnings,
    };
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
