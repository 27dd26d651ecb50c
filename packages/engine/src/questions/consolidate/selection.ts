import { increase, sumBy } from '../../collections/collections.js';
import { allOf, NO_CHECKS, rule, SLACK, type Constraint } from '../../constraints/check.js';
import { nameOf, put, type Demand } from '../../constraints/demand.js';
import { freeOf, type Limit } from '../../constraints/limits.js';
import { hardLimits } from '../../constraints/resources.js';
import { promiseLimits } from '../../constraints/safe-limits.js';
import { Packer, type Budget } from '../../packing/packer.js';
import { Repacker } from '../../packing/repacker.js';
import type { Refusal } from '../../plan/emptying.js';
import { RULES_BY_PURPOSE } from '../../plan/fit.js';
import { Minimums } from '../../plan/minimums.js';
import { plural } from '../../text/format.js';
import type { Offer, Options } from './options.js';
import { comparePriorities, sizeOf } from './prices.js';

export const refusalOf = (code: string, problem: string): Refusal => ({
  code,
  explain: () => problem,
});

/** A new node takes no work from a node of higher priority, and with no zone of its own none that minds its zone. */
function rulesOfNewNodes({ offerOf, prices, context }: Options): Constraint {
  const { index, snapshot } = context.state;
  const hasZones = snapshot.nodes.some(({ zone }) => zone !== undefined);
  return (_, { members, memberships }) => {
    if (offerOf.size === 0) return NO_CHECKS;
    const own = prices.priorities[index.nodeOf[members[0]!.position!]!]!;
    const mindsZone = hasZones && memberships.some(({ rule: one }) => one.scope === 'zone');
    const isUnfit = ({ priority, group }: Offer) =>
      comparePriorities(priority, own) < 0 || (mindsZone && group.zone === null);
    return [
      rule(
        'NEW_NODE',
        (node) =>
          node >= prices.ofNodes.length &&
          isUnfit(offerOf.get(node)!) &&
          'has a lower priority, or may come up in any zone',
      ),
    ];
  };
}

/** The nodes that go and those that are bought, while the search changes them. Every change is undone with the state's. */
export class Selection {
  readonly repacker: Repacker;
  /** In the order of going. */
  readonly removed = new Set<number>();
  /** Each new node, with the existing ones that it is bought in place of. */
  readonly bought = new Map<number, readonly number[]>();
  /** The limits on CPU and memory. `room`, `roomOf` and `needOf` are parallel to them. */
  readonly #limits: readonly Limit[];
  readonly #roomOf: readonly (readonly number[])[];
  readonly #wasReady: Uint8Array;
  readonly #minimums: Minimums;
  readonly #addedToPool = new Map<string | undefined, number>();
  readonly #boughtInPool = new Map<string | undefined, number>();
  readonly #readyInZone = new Map<string | undefined, number>();
  #totals: { readonly gain: number; readonly disturbed: number; readonly room: readonly number[] };

  /** `mayGo` is in the order of going. Work goes to the other nodes first, then to the last of these, and then to new ones. */
  constructor(
    readonly options: Options,
    mayGo: readonly number[],
  ) {
    const { context, candidates, offerOf } = options;
    const { state } = context;
    const { index, snapshot, ready } = state;
    const others = state.readyNodes().filter((node) => !candidates.has(node));
    const nodes = [...others, ...mayGo.toReversed(), ...offerOf.keys()];
    const rules = allOf(RULES_BY_PURPOSE.scaleIn.binding, rulesOfNewNodes(options));
    const share = (size: 'cpuCores' | 'memoryMiB') =>
      1 / (1 + sumBy(state.readyNodes(), (node) => index[size][node]!));
    const [perCore, perMiB] = [share('cpuCores'), share('memoryMiB')];
    this.repacker = new Repacker(
      new Packer(context, nodes, rules, promiseLimits(context)),
      ({ need }) => need.allocatedCpuCores * perCore + (need.allocatedMemoryMiB + 1) * perMiB,
    );

    this.#minimums = new Minimums(context);
    this.#wasReady = ready.map((isReady, node) => isReady | Number(offerOf.has(node)));
    this.#limits = [...hardLimits(context), ...promiseLimits(context)].filter(
      ({ total }) => total === index.cpuCores || total === index.memoryMiB,
    );
    const free = (limit: Limit, node: number) =>
      this.#wasReady[node] ? Math.max(0, freeOf(limit, node)) : 0;
    this.#roomOf = snapshot.nodes.map((_, node) =>
      this.needOf(candidates.get(node) ?? []).map(
        (need, at) => need + free(this.#limits[at]!, node),
      ),
    );
    const room = this.#limits.map((limit) =>
      sumBy(state.readyNodes(), (node) => free(limit, node)),
    );
    this.#totals = { gain: 0, disturbed: 0, room };
    for (const node of state.readyNodes())
      increase(this.#readyInZone, snapshot.nodes[node]!.zone, 1);
  }

  /** The saving, less the work that is disturbed. */
  get gain(): number {
    return this.#totals.gain;
  }

  /** What is free on all nodes together, once all the work has a node. */
  get room(): readonly number[] {
    return this.#totals.room;
  }

  /** What a node has for work that can move, whether it is taken or not. */
  roomOf(node: number): readonly number[] {
    return this.#roomOf[node]!;
  }

  needOf(demands: readonly Demand[]): number[] {
    return this.#limits.map((limit) => sumBy(demands, ({ need }) => limit.needOf(need)));
  }

  /** All that needs a home if the node is closed. */
  workOn(node: number): Demand[] {
    return [...(this.options.candidates.get(node) ?? []), ...this.repacker.lodgersOf(node)];
  }

  /** What closing a node adds to the gain. */
  gainOf(node: number): number {
    return gainOf(this.options, node);
  }

  /** Removes a node, or takes back the purchase of one. It returns the work that is then on no node. */
  close(node: number): Demand[] {
    const work = this.workOn(node);
    this.options.context.state.close(node);
    for (const demand of work) this.repacker.take(demand);
    this.#count(node, undefined);
    return work;
  }

  buy(node: number, inPlaceOf: readonly number[]): void {
    this.options.context.state.reopen(node);
    this.#count(node, inPlaceOf);
  }

  /** Lets a node stay after all. It returns false, for the caller to undo, if its own work can no longer come back. */
  keep(node: number): boolean {
    const { state } = this.options.context;
    state.reopen(node);
    this.#count(node, []);
    return this.options.candidates.get(node)!.every((demand) => {
      this.repacker.take(demand);
      if (demand.memberships.length > 0 && !this.repacker.packer.fits(demand, node)) return false;
      put(state, demand, node);
      return true;
    });
  }

  /** The nodes of an offer that can still be bought. */
  stockOf({ nodes, group, poolRoom }: Offer, count: number): number[] {
    const most = Math.min(count, poolRoom - (this.#boughtInPool.get(group.poolId) ?? 0));
    const stock: number[] = [];
    for (let at = 0; at < nodes.length && stock.length < most; at++)
      if (!this.bought.has(nodes[at]!)) stock.push(nodes[at]!);
    return stock;
  }

  /** How many ready nodes a pool has above its minimum. */
  spareIn(poolId: string | undefined): number {
    return this.#minimums.spare(poolId) + (this.#addedToPool.get(poolId) ?? 0);
  }

  /** Why a node that has just been closed has to stay, whatever room there is for its work. */
  objectionTo(node: number): Refusal | undefined {
    const { context, maxNodes, maxWorkloads } = this.options;
    const { poolId, zone } = context.state.snapshot.nodes[node]!;
    if (this.#wasReady[node] && this.spareIn(poolId) < 0) {
      const minimum = this.#minimums.check(() => Infinity);
      return refusalOf(minimum.code, minimum.problem(node));
    }
    const isLast = this.#wasReady[node] && zone !== undefined && !this.#readyInZone.get(zone);
    if (isLast && context.policy.consolidate.keepZones)
      return refusalOf('LAST_IN_ZONE', `is the last ready node in ${zone}`);
    const budget =
      (this.removed.size > maxNodes && plural(maxNodes, 'more node')) ||
      (this.#totals.disturbed > maxWorkloads && plural(maxWorkloads, 'workload'));
    return budget
      ? refusalOf('DISRUPTION_BUDGET', `is beyond the disruption budget of ${budget}`)
      : undefined;
  }

  /** Closes nodes and finds their work a home. After a refusal it is for the caller to undo. */
  remove(nodes: readonly number[], budget: Budget): Refusal | undefined {
    const isShort = this.room.some(
      (free, at) => sumBy(nodes, (node) => this.roomOf(node)[at]!) > free + SLACK,
    );
    // The rules come first, since they say more. They need only the counts.
    const objection = this.options.context.state.peek(() => {
      for (const node of nodes) this.#count(node, undefined);
      return nodes.map((node) => this.objectionTo(node)).find(Boolean);
    });
    if (objection) return objection;
    const misfit = (why: string) =>
      refusalOf('WORK_DOES_NOT_FIT', `has work that does not fit: ${why}`);
    if (isShort) return misfit('the nodes that stay have too little CPU or memory free');
    const stuck = this.repacker.putAll(
      nodes.flatMap((node) => this.close(node)),
      budget,
    );
    const { state } = this.options.context;
    return stuck && misfit(`${nameOf(state, stuck)} has no home on a node that stays`);
  }

  /** Counts a node as closed or, with the nodes that it stands for, as open. */
  #count(node: number, inPlaceOf: readonly number[] | undefined): void {
    const { context, offerOf } = this.options;
    const { poolId, zone } = context.state.snapshot.nodes[node]!;
    const [before, replaced, sign] = [this.#totals, this.bought.get(node), inPlaceOf ? 1 : -1];
    const mark = (by: number, standsFor: readonly number[] | undefined) => {
      increase(this.#addedToPool, poolId, by * this.#wasReady[node]!);
      increase(this.#readyInZone, zone, by * this.#wasReady[node]!);
      if (!offerOf.has(node)) return by > 0 ? this.removed.delete(node) : this.removed.add(node);
      increase(this.#boughtInPool, poolId, by);
      return by > 0 ? this.bought.set(node, standsFor!) : this.bought.delete(node);
    };
    mark(sign, inPlaceOf);
    this.#totals = {
      gain: before.gain - sign * this.gainOf(node),
      disturbed: before.disturbed - sign * workloadsOf(this.options, node),
      room: before.room.map((free, at) => free + sign * this.roomOf(node)[at]!),
    };
    context.state.onUndo(() => {
      mark(-sign, replaced);
      this.#totals = before;
    });
  }
}

/** How many workloads have to leave if a node goes. */
export function workloadsOf({ candidates }: Options, node: number): number {
  return sumBy(candidates.get(node) ?? [], ({ members }) => members.length);
}

export function priceOf({ prices, offerOf }: Options, node: number): number {
  return offerOf.get(node)?.price ?? prices.ofNodes[node]!;
}

export function priceOfAll(options: Options, nodes: Iterable<number>): number {
  return sumBy(nodes, (node) => priceOf(options, node));
}

/** A node's price, less the disturbance of its work, which is spread over the time in which it has to pay. */
export function gainOf(options: Options, node: number): number {
  const disturbance = workloadsOf(options, node) * options.disturbance;
  return priceOf(options, node) - (disturbance && disturbance / options.paybackHoursOf(node));
}

/** A node that goes takes all of its size from the cluster's room, however little is on it. */
export function gainPerSize(options: Options, node: number): number {
  return gainOf(options, node) / (SLACK + sizeOf(options.context.state.snapshot.nodes[node]!));
}

/** How long it takes for closing some nodes and buying others to outweigh the disturbance. */
export function paybackSeconds(
  options: Options,
  closed: readonly number[],
  bought: readonly number[] = [],
) {
  const saving = priceOfAll(options, closed) - priceOfAll(options, bought);
  const disturbance = options.disturbance * sumBy(closed, (node) => workloadsOf(options, node));
  return disturbance && (3600 * disturbance) / saving;
}
