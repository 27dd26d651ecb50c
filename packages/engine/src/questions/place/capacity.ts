import { badInput, type WorkloadSpec } from '@berth/sdk';
import { groupBy, increase, minBy, sumBy } from '../../collections/collections.js';
import { domainOf } from '../../constraints/affinity.js';
import { passesAll, type Check } from '../../constraints/check.js';
import { newDemand, type Demand } from '../../constraints/demand.js';
import type { DiskPlanner } from '../../constraints/disk-planner.js';
import { explainNearestMiss, SPARE_NODES } from '../../constraints/explain.js';
import { withFilters } from '../../constraints/filters.js';
import { freeOf, howManyFit, LimitCheck } from '../../constraints/limits.js';
import { SPREAD, SpreadCheck } from '../../constraints/spread.js';
import { diskPlannerOf, INSUFFICIENT_STORAGE } from '../../constraints/storage.js';
import { roomBesideSpares } from '../../packing/spare-nodes.js';
import { bindingChecks } from '../../plan/fit.js';
import type { Filtering } from '../../plugins/runner.js';
import type { Context } from '../../state/context.js';
import { capacityInQuota } from './quota.js';
import { namedNode, type NamedNode } from '../../text/names.js';
import { roomWithin } from './spread-room.js';

/** The largest integer that GraphQL can carry. */
const MAX_COUNT = 2 ** 31 - 1;

export interface Room {
  readonly count: number;
  /** The rejection code that one more would meet. */
  readonly limitedBy: string;
}

export interface NodeRoom extends Room, NamedNode {}

export interface Capacity {
  readonly count: number;
  /** Null on a cluster with no nodes. */
  readonly limitedBy: string | null;
  readonly summary: string;
  /** One way to share `count` out. */
  readonly nodes: readonly NodeRoom[];
}

const RUNS_OUT: Readonly<Record<string, string>> = {
  INSUFFICIENT_MEMORY: 'memory runs out first',
  INSUFFICIENT_STORAGE: 'storage runs out first',
  INSUFFICIENT_EXTRA: 'an extra resource runs out first',
  INSUFFICIENT_CPU: 'CPU runs out first',
  WORKLOAD_LIMIT: 'the limit of workloads is reached first',
  CPU_CEILING: 'the CPU ceiling is reached first',
  MEMORY_CEILING: 'the memory that may be promised runs out first',
  SPARE_NODES: 'the rest is kept for spare nodes',
  AFFINITY_APART: 'no more can be kept apart',
  HOST_PORT: 'no other node has its host ports free',
  SPREAD: 'no more can be spread as its rules ask',
};

function lesser(room: Room, count: number, limitedBy: string): Room {
  return count < room.count ? { count, limitedBy } : room;
}

/** Adds the disks of up to `wanted` copies on a node to `taken`, and returns how many had room. */
function takeStorage(disks: DiskPlanner, taken: Map<number, number>, node: number, wanted: number) {
  let count = 0;
  while (count < wanted) {
    const plan = disks.plan(node, taken, disks.localFirst);
    if (!plan) break;
    const needs = new Map<number, number>();
    for (const { storage, sizeGiB } of plan) increase(needs, storage, sizeGiB);
    const fitting = [...needs].map(([at, need]) =>
      howManyFit(disks.freeGiB(at) - (taken.get(at) ?? 0), need),
    );
    const repeats = Math.max(1, Math.min(wanted - count, ...fitting));
    for (const [storage, need] of needs) increase(taken, storage, repeats * need);
    count += repeats;
  }
  return count;
}

/** Gives a function that fills nodes one after another, minding what they share: storage, zones and spare room. */
function fillerFor(context: Context, demand: Demand, checks: readonly Check[]) {
  const { state } = context;
  const disks = diskPlannerOf(context, demand);
  // The estimate can miss the first one, which the checks answer for exactly.
  const spareRoom = Math.max(1, roomBesideSpares(context, demand));
  const apartRules = demand.members[0]!.spec.affinity.filter(
    ({ mode, strict, outsider }) => strict && mode === 'apart' && !outsider,
  );
  const reachesShared = (node: number) =>
    disks.largestFirst.some((disk) =>
      disks.options(disk, node).some((storage) => state.snapshot.storages[storage]!.shared),
    );
  return (nodes: readonly number[]) => {
    const [rooms, taken] = [new Map<number, Room>(), new Map<number, number>()];
    const apart = apartRules.map((rule) => ({ rule, used: new Set<number>() }));
    let count = 0;
    /** A limit of the whole cluster that was reached. */
    let sharedLimit: string | undefined;
    for (const node of nodes.filter((one) => passesAll(checks, one))) {
      let room: Room = { count: MAX_COUNT, limitedBy: 'INSUFFICIENT_MEMORY' };
      for (const check of checks)
        if (check instanceof LimitCheck)
          room = lesser(room, howManyFit(freeOf(check.limit, node), check.need), check.code);
      for (const { rule, used } of apart)
        room = lesser(room, used.has(domainOf(state, rule, node)) ? 0 : 1, 'AFFINITY_APART');
      if (demand.members[0]!.spec.hostPorts?.length) room = lesser(room, 1, 'HOST_PORT');
      room = lesser(room, spareRoom - count, SPARE_NODES);
      room = lesser(room, takeStorage(disks, taken, node, room.count), INSUFFICIENT_STORAGE);
      rooms.set(node, room);
      count += room.count;
      if (room.count > 0) for (const { rule, used } of apart) used.add(domainOf(state, rule, node));
      const { limitedBy } = room;
      if (limitedBy === SPARE_NODES || (limitedBy === INSUFFICIENT_STORAGE && reachesShared(node)))
        sharedLimit = limitedBy;
    }
    return { rooms, count, sharedLimit };
  };
}

/** As `fillerFor`. A domain that is at its limit now may take copies once the others have some. */
function evenFillerFor(context: Context, demand: Demand, checks: readonly Check[]) {
  const spreads = checks.filter(
    (check): check is SpreadCheck => check instanceof SpreadCheck && check.arriving > 0,
  );
  const others = checks.filter((check) => !spreads.some((one) => one === check));
  const fill = fillerFor(context, demand, others);
  if (spreads.length === 0) return fill;
  return (nodes: readonly number[]) => {
    const { rooms, count: most, sharedLimit } = fill(nodes);
    // The first nodes have used up what all share, and the copies have to go evenly.
    if (sharedLimit)
      for (const node of rooms.keys()) rooms.set(node, fill([node]).rooms.get(node)!);
    const even = roomWithin(
      spreads,
      new Map([...rooms].map(([node, { count }]) => [node, count])),
      most,
    );
    const count = sumBy(even.values(), Number);
    const limitedBy = count < most ? SPREAD : sharedLimit;
    for (const [node, share] of even) rooms.set(node, lesser(rooms.get(node)!, share, limitedBy!));
    return { rooms, count, sharedLimit: count > 0 ? limitedBy : undefined };
  };
}

/** A group that is kept together and has no member yet can settle in any one node or zone. */
function placesToSettle({ state, tenant }: Context, { affinity }: WorkloadSpec): number[][] {
  const unsettled = affinity.filter(
    (rule) =>
      rule.strict && rule.mode === 'together' && !state.load.groups.hasMembers({ tenant, rule }),
  );
  const rule = unsettled.find(({ scope }) => scope === 'node') ?? unsettled[0];
  const places = groupBy(state.ready.keys(), (node) => (rule ? domainOf(state, rule, node) : 0));
  return [...places.values()];
}

function commonestLimit(rooms: readonly Room[]): string | null {
  const votes = new Map<string, number>();
  for (const { count, limitedBy } of rooms) if (count > 0) increase(votes, limitedBy, 1);
  return minBy(votes, ([, count]) => -count)?.[0] ?? null;
}

/** How many more copies of `workload` fit, and what runs out first. Its memory must be above 0. */
export async function capacity(
  context: Context,
  filtering: Filtering,
  workload: WorkloadSpec,
): Promise<Capacity> {
  if (workload.memoryMiB <= 0) {
    throw badInput('workload.memoryMiB', 'must be more than 0, or there is no end to the count');
  }
  const { state } = context;
  const demand = await withFilters(context, filtering, newDemand(workload, context.tenant));
  const checks = bindingChecks(context, demand, 'place');
  const fillings = placesToSettle(context, workload).map(evenFillerFor(context, demand, checks));
  const best = minBy(fillings, ({ count }) => -count);
  const firstFailed = (node: number) => checks.find((check) => !check.passes(node))?.code;
  const nodes = state.snapshot.nodes.map(({ id }, node): NodeRoom => {
    const room = best!.rooms.get(node) ?? {
      count: 0,
      limitedBy: firstFailed(node) ?? 'AFFINITY_TOGETHER',
    };
    return { ...namedNode(state.index, id), ...room };
  });
  const count = Math.min(best?.count ?? 0, MAX_COUNT);
  const inQuota = capacityInQuota(context, workload, count, nodes);
  if (inQuota) return inQuota;
  const limitedBy = best?.sharedLimit ?? commonestLimit(nodes);
  if (limitedBy !== null) {
    const summary = `${count} more fit${count === 1 ? 's' : ''}; ${RUNS_OUT[limitedBy]}.`;
    return { count, limitedBy, summary, nodes };
  }

  const miss = explainNearestMiss(state, workload.name, checks);
  return {
    count,
    limitedBy: nodes.find(({ nodeId }) => nodeId === miss?.nodeId)?.limitedBy ?? null,
    summary: `No more fit: ${miss?.message ?? 'the cluster has no nodes'}.`,
    nodes,
  };
}
