// The jobs that wait for room, and how many allocations each is short of.
import { eachWithin, groupBy } from '@berth/connector-kit';
import { messageOf } from '@berth/sdk';
import { jobKey, readAllocationsOn } from '../api/allocations.js';
import { listBlockedEvaluations, readQueued, type BlockedEvaluation } from '../api/blocked.js';
import type { ApiClient } from '../api/client.js';
import { isEligible, isUp, type NodeRow } from '../api/nodes.js';
import { wasDrainedByBerth } from '../mapping/drain-history.js';
import { pendingName, type BlockedJob, type BlockedWork } from '../mapping/pending.js';
import { asLine, listed } from '../mapping/text.js';
import { ROUND } from './node-cache.js';
import { StampedJobs } from './stamped-jobs.js';

/** Each may cost a call in every poll. */
const MAX_JOBS = 1000;
/** A removal gives its node back well within this time if an evicted service finds no room. */
const EVICTION_GRACE_MS = 60_000;

/** A system job wants a place on each node that exists, so no new node would help it. */
const needsAnyNode = ({ Type }: BlockedEvaluation) => Type !== 'system' && Type !== 'sysbatch';

/** The most urgent first. For a moment a job can have two, and then the newer counts. */
function onePerJob(evaluations: readonly BlockedEvaluation[]): BlockedEvaluation[] {
  return [...groupBy(evaluations, jobKey).values()]
    .map((all) => all.reduce((a, b) => (a.CreateIndex > b.CreateIndex ? a : b)))
    .sort((a, b) => b.Priority - a.Priority || a.CreateIndex - b.CreateIndex);
}

const stamped = (one: BlockedEvaluation) => ({ ...one, stamp: one.ID });
const namesOf = (all: readonly BlockedEvaluation[]) =>
  listed(all.map((one) => asLine(jobKey(one))));

export class BlockedWorkReader {
  readonly #jobs = new StampedJobs();

  constructor(private readonly client: ApiClient) {}

  /** What cannot be read is left out with a warning, since the rest of the cluster can do without it. */
  async read(nodes: readonly NodeRow[], signal: AbortSignal): Promise<BlockedWork> {
    try {
      const all = await listBlockedEvaluations(this.client, signal);
      return await this.#readJobs(onePerJob(all.filter(needsAnyNode)), nodes, signal);
    } catch (error) {
      const warning = `the work that waits for a node could not be read, so none is pending: ${messageOf(error)}`;
      return { jobs: [], justEvicted: new Set(), warnings: [warning] };
    }
  }

  async #readJobs(all: BlockedEvaluation[], nodes: readonly NodeRow[], signal: AbortSignal) {
    const overQuota = all.filter((one) => one.QuotaLimitReached);
    const waiting = all.filter((one) => !one.QuotaLimitReached);
    const [wanted, surplus] = [waiting.slice(0, MAX_JOBS), waiting.slice(MAX_JOBS)];
    this.#jobs.keepOnly(wanted.map(stamped));

    const found = new Map<BlockedEvaluation, BlockedJob | undefined>();
    let problem = 'Nomad took too long';
    await eachWithin(ROUND, wanted, signal, async (one, limited) => {
      try {
        found.set(one, await this.#readJob(one, limited));
      } catch (error) {
        if (!limited.aborted) problem = messageOf(error);
      }
    });
    const jobs = wanted.flatMap((one) => found.get(one) ?? []);
    const leftOut: [BlockedEvaluation[], string][] = [
      [overQuota, 'they wait for their quota, which no new node would raise'],
      [surplus, `only the ${MAX_JOBS} most urgent jobs are`],
      [wanted.filter((one) => !found.has(one)), `they could not be read (${problem})`],
    ];
    return {
      jobs,
      justEvicted: jobs.length > 0 ? await this.#justEvicted(nodes, signal) : new Set<string>(),
      warnings: leftOut
        .filter(([some]) => some.length > 0)
        .map(([some, why]) => `blocked jobs are not pending, since ${why}: ${namesOf(some)}`),
    };
  }

  async #readJob(one: BlockedEvaluation, signal: AbortSignal): Promise<BlockedJob | undefined> {
    const job = await this.#jobs.read(stamped(one), this.client, signal);
    if (!job || job.Stop) return undefined;
    const [first, ...others] = job.TaskGroups;
    // Dispatched jobs come in great numbers, and most have one allocation, which must be the one that waits.
    const isSingle = job.Type === 'batch' && first?.Count === 1 && others.length === 0;
    const queued = isSingle
      ? new Map([[first.Name, 1]])
      : await readQueued(this.client, one, signal);
    const failed = [...queued].filter(([group]) => Object.hasOwn(one.FailedTGAllocs, group));
    return { id: one, job, queued: new Map(failed) };
  }

  async #justEvicted(nodes: readonly NodeRow[], signal: AbortSignal): Promise<Set<string>> {
    const leaving = nodes.filter((row) => isUp(row) && !isEligible(row) && wasDrainedByBerth(row));
    const since = this.client.now() - EVICTION_GRACE_MS;
    const names = new Set<string>();
    await eachWithin(ROUND, leaving, signal, async ({ ID }, limited) => {
      for (const one of await readAllocationsOn(this.client, ID, limited))
        if (one.DesiredTransition?.Migrate && one.ModifyTime / 1e6 > since)
          names.add(pendingName(one.Namespace, one.Name));
    });
    return names;
  }
}
