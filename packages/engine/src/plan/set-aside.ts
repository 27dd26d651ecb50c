// Finds the workloads that need no further node, which is what keeps Berth from buying twice.
import type { PendingWorkload } from '@berth/sdk';
import { groupBy } from '../collections/collections.js';
import { idOf, joined, newDemand, nodeOf, type Demand } from '../constraints/demand.js';
import { withFilters } from '../constraints/filters.js';
import { promisedOnce } from '../constraints/safe-limits.js';
import { hasSpread, inPasses } from '../constraints/spread.js';
import type { Order } from '../ledger/order.js';
import { keepSpreadPromises, type Claim } from '../packing/keep-spread-promises.js';
import { largestFirst, Packer } from '../packing/packer.js';
import { keptTogether } from '../packing/partners.js';
import type { Filtering } from '../plugins/runner.js';
import type { Context } from '../state/context.js';
import type { NodeGroup, Pools } from './pools.js';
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
export function demandFor(workload: PendingWorkload): Demand {
  const isPlain = workload.disks.length === 0 && workload.template === undefined;
  const spec = isPlain ? workload : { ...workload, disks: [], template: undefined };
  return newDemand(spec, workload.tenant ?? null);
}

/** A node that the plan in hand would buy, and the names of the workloads that it is for. */
export interface PlannedNode {
  readonly group: NodeGroup;
  readonly names: readonly string[];
}

export type Remainder = Awaited<ReturnType<typeof setAside>>;

export async function setAside(
  context: Context,
  filtering: Filtering,
  pools: Pools,
  workloads: readonly PendingWorkload[],
  planned: readonly PlannedNode[] = [],
) {
  const demands = workloads.map(demandFor);
  if (filtering.filters.length > 0)
    for (const [at, demand] of demands.entries())
      demands[at] = await withFilters(context, filtering, demand, [workloads[at]!]);
  const projection = project(
    context,
    pools,
    planned.map(({ group }) => group),
  );
  const { state } = projection.context;
  const packer = new Packer(projection.context, [...projection.origins.keys()], promisedOnce);

  // First fit could not find a tight packing again, and another request's room is not on offer.
  const hasPromises = projection.promises.length + planned.length > 0;
  const byName = new Map((hasPromises ? demands : []).map((demand) => [idOf(demand), demand]));
  const isWaiting = waitingTest(context);
  const promised = new Set<string>();
  const claims: Claim[] = [];
  const keepPromise = (expected: readonly Demand[], node: number) => {
    for (const partners of keptTogether(expected, 'node')) {
      if (partners.some(hasSpread)) claims.push({ partners, node });
      else if (!packer.putEach(partners, () => node)) continue;
      for (const one of partners) promised.add(idOf(one));
    }
  };
  planned.forEach(({ names }, nth) =>
    keepPromise(
      names.flatMap((name) => byName.get(name) ?? []),
      projection.planned[nth]!,
    ),
  );
  for (const { order, workloads: packed, node } of projection.promises.toReversed()) {
    const expected = packed
      .filter(
        ({ name }) => !promised.has(name) && (byName.has(name) || isWaiting(order.source, name)),
      )
      .map((workload) => byName.get(workload.name) ?? demandFor(workload));
    keepPromise(expected, node);
  }
  const inOrder = (some: readonly Demand[]) => keptTogether(largestFirst(some, USUAL_NODE), 'node');
  const mayFitLater = (partners: readonly Demand[]) => partners.some(hasSpread);
  if (claims.length > 0) {
    const others = inOrder(demands.filter((demand) => !promised.has(idOf(demand))));
    keepSpreadPromises(
      packer,
      [...claims, ...others.filter(mayFitLater).map((partners) => ({ partners }))],
      new Set(claims.map(({ node }) => node!)),
    );
  }

  const isHomeless = (demand: Demand) => nodeOf(state, demand) === undefined;
  const open = demands.filter(isHomeless);
  inPasses(
    inOrder(open),
    mayFitLater,
    (partners) => !packer.putAll(partners, { steps: STEPS_PER_SET }),
  );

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

/** The names of the workloads that have come to each of the planned nodes. */
export function packingOf({ projection, settled }: Remainder): string[][] {
  const byNode = groupBy(settled, (demand) => nodeOf(projection.context.state, demand));
  return projection.planned.map((node) => (byNode.get(node) ?? []).map(idOf));
}
