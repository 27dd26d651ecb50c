import { badInput, type AffinityRule, type WorkloadSpec } from '@berth/sdk';
import { domainOf } from './fit/affinity.js';
import { howManyFit } from './fit/check.js';
import { explainNearestMiss } from './fit/explain.js';
import { filterChecks, type Filtering } from './fit/filters.js';
import { newDemand, preparePlacement, type Fit } from './fit/fit.js';
import { SPARE_NODES } from './failover/spare-nodes.js';
import { INSUFFICIENT_STORAGE } from './fit/storage.js';
import type { Context } from './context.js';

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
    private readonly fit: Fit,
    spareRoom: number,
  ) {
    this.#spareRoom = spareRoom;
    this.#apart = fit.demand.workload.affinity
      .filter(({ mode, strict, outsider }) => strict && mode === 'apart' && !outsider)
      .map((rule) => ({ rule, used: new Set() }));
  }

  fill(node: number): Room {
    const { state } = this.context;
    const failed = this.fit.checks.find((check) => !check.passes(node));
    if (failed) return { count: 0, limitedBy: failed.code };

    let room: Room = { count: MAX_COUNT, limitedBy: 'INSUFFICIENT_MEMORY' };
    for (const check of this.fit.checks)
      room = lesser(room, check.room?.(node) ?? Infinity, check.code);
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
    const { disks } = this.fit;
    return (
      limitedBy === INSUFFICIENT_STORAGE &&
      disks.largestFirst.some((disk) => disks.options(disk, node).some((at) => this.#isShared(at)))
    );
  }

  #takeStorage(node: number, wanted: number): number {
    const { disks } = this.fit;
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
    ({ mode, strict, group }) =>
      strict && mode === 'together' && state.load.groups.members(tenant, group).length === 0,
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
  const filters = await filterChecks(context, filtering, workload);
  const fit = preparePlacement(context, newDemand(context, workload), filters);
  // The estimate can miss the first one, which the checks answer for exactly.
  const spareRoom = Math.max(1, fit.spareNodes?.room() ?? Infinity);
  const firstFailed = (node: number) => fit.checks.find((check) => !check.passes(node))?.code;

  const [best] = placesToSettle(context, workload)
    .map((nodes) => {
      const filling = new Filling(context, fit, spareRoom);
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

  const miss = explainNearestMiss(state, workload.name, fit.checks);
  return {
    count,
    limitedBy: nodes.find(({ nodeId }) => nodeId === miss?.nodeId)?.limitedBy ?? null,
    summary: `No more fit: ${miss?.message ?? 'the cluster has no nodes'}.`,
    nodes,
  };
}
