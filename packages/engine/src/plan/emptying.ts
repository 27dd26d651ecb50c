import { compareIds } from '@berth/sdk';
import { violationOf } from '../constraints/check.js';
import {
  demandAt,
  idOf,
  nameOf,
  nodeOf,
  take,
  type Arrival,
  type Demand,
} from '../constraints/demand.js';
import { closestNode, SPARE_NODES } from '../constraints/explain.js';
import { withFilters } from '../constraints/filters.js';
import { workloadsToLeave } from '../constraints/mobility.js';
import type { Home, Removal } from '../ledger/removal.js';
import { largestFirst, Packer, type Budget } from '../packing/packer.js';
import { findPartners } from '../packing/partners.js';
import { sparesOnRemoval } from '../packing/spare-nodes.js';
import type { Filtering } from '../plugins/runner.js';
import type { Context } from '../state/context.js';
import { needsHome } from '../state/snapshot-index.js';
import { RULES_BY_PURPOSE } from './fit.js';

/** For what first fit cannot pack: the steps of a whole plan, and the most that one node may take. */
const PLAN_STEPS = 50_000;
const NODE_STEPS = 5000;
/** Finding the nearest node looks at each, which a stale plan of thousands must not do every time. */
const FULL_EXPLANATIONS = 20;

/** Why a node has to stay, once its work has been tried elsewhere. */
export interface Refusal {
  readonly code: string;
  /** Completes a sentence that starts with the node's name. It can be dear, so it waits to be asked. */
  explain(): string;
}

/** The work that needs a home if its node goes. */
export async function workOn(
  context: Context,
  filtering: Filtering,
  node: number,
  arrival: Arrival,
): Promise<Demand[]> {
  const { state } = context;
  const leaving = workloadsToLeave(context, node);
  const sets =
    arrival === 'migration'
      ? findPartners(state, leaving)
      : leaving.filter((at) => needsHome(state.snapshot.workloads[at]!)).map((at) => [at]);
  const own = sets.map((positions) => demandAt(state, positions, arrival));
  if (filtering.filters.length > 0)
    for (const [at, demand] of own.entries())
      own[at] = await withFilters(context, filtering, demand);
  return own;
}

/** Packs the work of the nodes that go, all together, onto the ready nodes that stay. It does so on the state. */
export class Emptying {
  readonly #packer: Packer;
  /** By the node that goes. */
  readonly #workOf = new Map<number, Demand[]>();
  /** By node, the demands that have been put there at some time. */
  readonly #putOn = new Map<number, Set<Demand>>();
  #demandCount = 0;
  readonly #whole = { cpuCores: 1, memoryMiB: 1 };
  readonly #budget: Budget = { steps: PLAN_STEPS };
  readonly #lackOfSpares: () => string | undefined;
  #explained = 0;

  /** `mayGo` is in the order of going. Work goes to the others first, and then to the last of these. */
  constructor(
    private readonly context: Context,
    private readonly filtering: Filtering,
    private readonly arrival: Arrival,
    mayGo: readonly number[],
  ) {
    const { ready, index } = context.state;
    this.#lackOfSpares = sparesOnRemoval(context);
    const listed = new Set(mayGo);
    const nodes = [
      ...[...ready.keys()].filter((node) => !listed.has(node)),
      ...mayGo.toReversed(),
    ].filter((node) => ready[node] === 1);
    this.#packer = new Packer(context, nodes, RULES_BY_PURPOSE.scaleIn.binding);
    for (const node of nodes) {
      this.#whole.cpuCores += index.cpuCores[node]!;
      this.#whole.memoryMiB += index.memoryMiB[node]!;
    }
  }

  /** Counts a removal's work as gone from its node. The ledger holds its new places. */
  anticipate({ nodeId, homes }: Removal): void {
    const { state } = this.context;
    for (const { workloadId } of homes) {
      const position = state.index.unfinishedWorkload(workloadId);
      if (state.snapshot.workloads[position ?? -1]?.nodeId === nodeId)
        take(state, demandAt(state, [position!]));
    }
  }

  /**
   * Takes a node away, with `hints` as the first homes to try. If its work cannot be shown to fit,
   * or the cluster would lack its spare nodes, nothing changes and the reason is returned.
   */
  async remove(node: number, hints: readonly Home[] = []): Promise<Refusal | undefined> {
    const { state } = this.context;
    const { mark } = state;
    const lodgers = [...(this.#putOn.get(node) ?? [])].filter(
      (demand) => nodeOf(state, demand) === node,
    );
    const own = await this.#vacate(node);
    for (const demand of lodgers) take(state, demand);

    const demands = [...own, ...lodgers];
    const stuck = this.#followHints(demands, hints) ? undefined : this.#pack(demands);
    const lack = stuck ? undefined : this.#lackOfSpares();
    if (!stuck && lack === undefined) {
      this.#accept(node, own, demands);
      return undefined;
    }
    state.undoTo(mark);
    return stuck
      ? { code: 'WORK_DOES_NOT_FIT', explain: () => this.#explain(node, stuck) }
      : { code: SPARE_NODES, explain: () => `is needed: removing it ${lack}` };
  }

  /**
   * Takes all of a plan's nodes away at once, if every home that it gave still holds. One by one
   * they might not: a home can lie in a zone that another node's work has yet to leave.
   */
  async removeAsPlanned(plan: ReadonlyMap<number, { homes: readonly Home[] }>): Promise<boolean> {
    const { state } = this.context;
    const { mark } = state;
    const work = new Map<number, Demand[]>();
    for (const node of plan.keys()) work.set(node, await this.#vacate(node));
    const hints = [...plan.values()].flatMap(({ homes }) => homes);
    const holds = this.#followHints([...work.values()].flat(), hints) && !this.#lackOfSpares();
    if (holds) for (const [node, own] of work) this.#accept(node, own, own);
    else state.undoTo(mark);
    return holds;
  }

  /** The work of a node that goes. Where it is may change as further nodes are taken away. */
  workOf(node: number): readonly Demand[] {
    return this.#workOf.get(node) ?? [];
  }

  /** By workload id. */
  homesOf(node: number): Home[] {
    const { state } = this.context;
    const homes: Home[] = [];
    for (const demand of this.workOf(node)) {
      const nodeId = state.index.nodeId(nodeOf(state, demand)!);
      for (const { id } of demand.members) homes.push({ workloadId: id, nodeId });
    }
    return homes.sort((a, b) => compareIds(a.workloadId, b.workloadId));
  }

  #accept(node: number, own: Demand[], moved: readonly Demand[]): void {
    this.#workOf.set(node, own);
    this.#demandCount += own.length;
    this.#notePlaces(moved);
  }

  #notePlaces(demands: readonly Demand[]): void {
    for (const demand of demands) {
      const home = nodeOf(this.context.state, demand)!;
      if (!this.#putOn.get(home)?.add(demand)) this.#putOn.set(home, new Set([demand]));
    }
  }

  /** Completes a sentence that starts with the name of the node that `stuck` kept from going. */
  #explain(node: number, stuck: Demand): string {
    const { state } = this.context;
    const problem = `has work that does not fit: ${nameOf(state, stuck)} has no home on a node that stays`;
    if (++this.#explained > FULL_EXPLANATIONS) return problem;
    const checks = this.#packer.checks(stuck);
    const others = this.#packer.nodes.filter((other) => other !== node && !this.#workOf.has(other));
    const nearest = closestNode(state, checks, others);
    if (nearest === undefined) return `${problem}; there is none`;
    const failed = violationOf(checks, nearest);
    return `${problem}; ${failed ? `the nearest, ${state.index.nodeName(nearest)}, ${failed.problem}` : 'the rest of the work takes the room'}`;
  }

  /** Closes a node, and returns the work of its own that now needs a home. */
  async #vacate(node: number): Promise<Demand[]> {
    const { state } = this.context;
    const own = await workOn(this.context, this.filtering, node, this.arrival);
    state.close(node);
    for (const demand of own) take(state, demand);
    return own;
  }

  #followHints(demands: readonly Demand[], hints: readonly Home[]): boolean {
    if (hints.length === 0) return demands.length === 0;
    const { index } = this.context.state;
    const hinted = new Map(hints.map(({ workloadId, nodeId }) => [workloadId, nodeId]));
    return this.#packer.putEach(demands, (demand) =>
      index.nodePosition(hinted.get(idOf(demand)) ?? ''),
    );
  }

  /** First fit; failing that, a search that also moves the work of the nodes chosen before. */
  #pack(demands: readonly Demand[]): Demand | undefined {
    const [packer, { state }] = [this.#packer, this.context];
    const stuck = packer.putAll(largestFirst(demands, this.#whole), { steps: 0 });
    const cost = this.#demandCount + demands.length;
    if (!stuck || this.#budget.steps < cost) return stuck;

    const earlier = [...this.#workOf.values()]
      .flat()
      .filter((demand) => nodeOf(state, demand) !== undefined);
    for (const demand of earlier) take(state, demand);
    const budget = { steps: NODE_STEPS };
    const hopeless = packer.find(stuck) === undefined && stuck.memberships.length === 0;
    const isStuck =
      hopeless || packer.putAll(largestFirst([...earlier, ...demands], this.#whole), budget);
    this.#budget.steps -= cost + NODE_STEPS - budget.steps;
    if (isStuck) return stuck;
    this.#notePlaces(earlier);
    return undefined;
  }
}
