// Finds the workloads that need no further node, which is what keeps Berth from buying twice.
import type { PendingWorkload } from '@berth/sdk';
import { idOf, joined, newDemand, nodeOf, type Demand } from '../constraints/demand.js';
import { withFilters } from '../constraints/filters.js';
import { promisedOnce } from '../constraints/safe-limits.js';
import type { Order } from '../ledger/order.js';
import { largestFirst, Packer } from '../packing/packer.js';
import { keptTogether } from '../packing/partners.js';
import type { Filtering } from '../plugins/runner.js';
import type { Context } from '../state/context.js';
import type { Pools } from './pools.js';
import { project } from './projection.js';

const STEPS_PER_SET = 200;
/** Only the ratio matters: it weighs a workload's CPU against its memory. */
const USUAL_NODE = { cpuCores: 1, memoryMiB: 4096 };

/** The workloads that a scale-out is for. */
export interface Pending {
  readonly source: Order['source'];
  /** Sorted by name. */
  readonly workloads: readonly PendingWorkload[];
}

/** Tells whether one of an order's workloads has yet to get a node. */
export type WaitingTest = (source: Order['source'], name: string) => boolean;

export function waitingTest({ state }: Context): WaitingTest {
  let pending: Set<string> | undefined;
  return (source, name) =>
    (pending ??= new Set(state.snapshot.pending.map((one) => one.name))).has(name) ||
    (source !== 'pending' && !state.index.hasWorkloadNamed(name));
}

/** A flavor says nothing of storages or templates, so those are not checked. */
function demandFor(workload: PendingWorkload): Demand {
  const isPlain = workload.disks.length === 0 && workload.template === undefined;
  const spec = isPlain ? workload : { ...workload, disks: [], template: undefined };
  return newDemand(spec, workload.tenant ?? null);
}

export type Remainder = Awaited<ReturnType<typeof setAside>>;

export async function setAside(
  context: Context,
  filtering: Filtering,
  pools: Pools,
  workloads: readonly PendingWorkload[],
) {
  const demands = workloads.map(demandFor);
  if (filtering.filters.length > 0)
    for (const [at, demand] of demands.entries())
      demands[at] = await withFilters(context, filtering, demand, [workloads[at]!]);
  const projection = project(context, pools);
  const { state } = projection.context;
  const packer = new Packer(projection.context, [...projection.origins.keys()], promisedOnce);

  // First fit could not find a tight packing again, and another request's room is not on offer.
  const hasPromises = projection.promises.length > 0;
  const byName = new Map((hasPromises ? demands : []).map((demand) => [idOf(demand), demand]));
  const isWaiting = waitingTest(context);
  const promised = new Set<string>();
  for (const { order, workloads: planned, node } of projection.promises.toReversed()) {
    const expected = planned
      .filter(
        ({ name }) => !promised.has(name) && (byName.has(name) || isWaiting(order.source, name)),
      )
      .map((workload) => byName.get(workload.name) ?? demandFor(workload));
    for (const partners of keptTogether(expected, 'node'))
      if (packer.putEach(partners, () => node)) for (const one of partners) promised.add(idOf(one));
  }

  const isHomeless = (demand: Demand) => nodeOf(state, demand) === undefined;
  const open = demands.filter(isHomeless);
  for (const partners of keptTogether(largestFirst(open, USUAL_NODE), 'node'))
    packer.putAll(partners, { steps: STEPS_PER_SET });

  return {
    /** With all that was set aside in place. */
    projection,
    packer,
    /** One for each workload, in their order. */
    demands,
    /** Those that were set aside. */
    settled: demands.filter((demand) => !isHomeless(demand)),
    /** The others, with the partners that must share a node joined. */
    homeless: keptTogether(open.filter(isHomeless), 'node').map(joined),
  };
}
