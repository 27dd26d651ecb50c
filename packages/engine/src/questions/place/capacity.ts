import { badInput, type AffinityRule, type WorkloadSpec } from '@berth/sdk';
import { domainOf } from '../../constraints/affinity.js';
import type { Check } from '../../constraints/check.js';
import { newDemand, type Demand } from '../../constraints/demand.js';
import type { DiskPlanner } from '../../constraints/disk-planner.js';
import { explainNearestMiss, SPARE_NODES } from '../../constraints/explain.js';
import { withFilters } from '../../constraints/filters.js';
import { freeOf, howManyFit, LimitCheck } from '../../constraints/limits.js';
import { diskPlannerOf, INSUFFICIENT_STORAGE } from '../../constraints/storage.js';
import { roomBesideSpares } from '../../packing/spare-nodes.js';
import { bindingChecks } from '../../plan/fit.js';
import type { Filtering } from '../../plugins/runner.js';
import type { Context } from '../../state/context.js';

/** The largest integer that GraphQL can carry. */
const MAX_COUNT = 2 ** 31 - 1;

export interface Room {
  readonly count: number;
  /** The rejection code that one more would meet. */
  readonly limitedBy: string;
}

export interface NodeRoom extends Room {
  readonly nodeId: string;
}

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
};

function lesser(room: Room, count: number, limitedBy: string): Room {
  return count < room.count ? { count, limitedBy } : room;
}

const total = (rooms: readonly Room[]) => rooms.reduce((sum, { count }) => sum + count, 0);

/** Fills nodes one after another, minding what they share: storage, zones and spare room. */
class Filling {
  /** A limit of the whole cluster that was reached. */
  sharedLimit?: string;
  readonly #taken = new Map<number, number>();
  readonly #apart: readonly { rule: AffinityRule; used: Set<number> }[];
  #spareRoom: number;

  constructor(
    private readonly context: Context,
    demand: Demand,
    private readonly checks: readonly Check[],
    private readonly disks: DiskPlanner,
    spareRoom: number,
  ) {
    this.#spareRoom = spareRoom;
    this.#apart = demand.members[0]!.spec.affinity.filter(
      ({ mode, strict, outsider }) => strict && mode === 'apart' && !outsider,
    ).map((rule) => ({ rule, used: new Set() }));
  }

  fill(node: number): Room {
    const { state } = this.context;
    const failed = this.checks.find((check) => !check.passes(node));
    if (failed) return { count: 0, limitedBy: failed.code };

    let room: Room = { count: MAX_COUNT, limitedBy: 'INSUFFICIENT_MEMORY' };
    for (const check of this.checks)
      if (check instanceof LimitCheck)
        room = lesser(room, howManyFit(freeOf(check.limit, node), check.need), check.code);
    for (const { rule, used } of this.#apart) {
      room = lesser(room, used.has(domainOf(state, rule, node)) ? 0 : 1, 'AFFINITY_APART');
    }
    room = lesser(room, this.#spareRoom, SPARE_NODES);
    room = lesser(room, this.#takeStorage(node, room.count), INSUFFICIENT_STORAGE);

    this.#spareRoom -= room.count;
    if (room.count > 0)
      for (const { rule, used } of this.#apart) used.add(domainOf(state, rule, node));
    if (room.limitedBy === SPARE_NODES || this.#ranOutOfSharedStorage(node, room)) {
      this.sharedLimit = room.limitedBy;
    }
    return room;
  }

  #isShared(storage: number): boolean {
    return this.context.state.snapshot.storages[storage]!.shared;
  }

  #ranOutOfSharedStorage(node: number, { limitedBy }: Room): boolean {
    const { disks } = this;
    return (
      limitedBy === INSUFFICIENT_STORAGE &&
      disks.largestFirst.some((disk) => disks.options(disk, node).some((at) => this.#isShared(at)))
    );
  }

  #takeStorage(node: number, wanted: number): number {
    const { disks } = this;
    const taken = (storage: number) => this.#taken.get(storage) ?? 0;
    let count = 0;
    while (count < wanted) {
      const plan = disks.plan(node, this.#taken, disks.localFirst);
      if (!plan) break;
      const needs = new Map<number, number>();
      for (const { storage, sizeGiB } of plan)
        needs.set(storage, (needs.get(storage) ?? 0) + sizeGiB);
      const fitting = [...needs].map(([at, need]) =>
        howManyFit(disks.freeGiB(at) - taken(at), need),
      );
      const repeats = Math.max(1, Math.min(wanted - count, ...fitting));
      for (const [storage, need] of needs)
        this.#taken.set(storage, taken(storage) + repeats * need);
      count += repeats;
    }
    return count;
  }
}

/** A group that is kept together and has no member yet can settle in any one node or zone. */
function placesToSettle({ state, tenant }: Context, { affinity }: WorkloadSpec): number[][] {
  const unsettled = affinity.filter(
    (rule) =>
      rule.strict && rule.mode === 'together' && !state.load.groups.hasMembers({ tenant, rule }),
  );
  const rule = unsettled.find(({ scope }) => scope === 'node') ?? unsettled[0];
  const places = new Map<number, number[]>();
  for (const node of state.ready.keys()) {
    const domain = rule ? domainOf(state, rule, node) : 0;
    if (!places.has(domain)) places.set(domain, []);
    places.get(domain)!.push(node);
  }
  return [...places.values()];
}

function commonestLimit(rooms: readonly Room[]): string | null {
  const withRoom = rooms.filter(({ count }) => count > 0);
  const votes = new Map<string, number>();
  for (const { limitedBy } of withRoom) votes.set(limitedBy, (votes.get(limitedBy) ?? 0) + 1);
  return [...votes].sort(([, a], [, b]) => b - a)[0]?.[0] ?? null;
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
  const [checks, disks] = [bindingChecks(context, demand, 'place'), diskPlannerOf(context, demand)];
  // The estimate can miss the first one, which the checks answer for exactly.
  const spareRoom = Math.max(1, roomBesideSpares(context, demand));
  const firstFailed = (node: number) => checks.find((check) => !check.passes(node))?.code;

  const [best] = placesToSettle(context, workload)
    .map((nodes) => {
      const filling = new Filling(context, demand, checks, disks, spareRoom);
      const rooms = new Map(nodes.map((node) => [node, filling.fill(node)]));
      return { rooms, count: total([...rooms.values()]), sharedLimit: filling.sharedLimit };
    })
    .sort((a, b) => b.count - a.count);

  const nodes = state.snapshot.nodes.map(({ id }, node): NodeRoom => {
    const room = best!.rooms.get(node) ?? {
      count: 0,
      limitedBy: firstFailed(node) ?? 'AFFINITY_TOGETHER',
    };
    return { nodeId: id, ...room };
  });
  const count = Math.min(best?.count ?? 0, MAX_COUNT);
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
