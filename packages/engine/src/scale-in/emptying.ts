import { compareIds } from '@berth/sdk';
import { SPARE_NODES, spareTestOnRemoval } from '../failover/spare-nodes.js';
import type { Filtering } from '../fit/filters.js';
import { labelObstacle } from '../homes/bin.js';
import { Company } from '../homes/company.js';
import { askFilters, largestFirst, type Guest } from '../homes/guest.js';
import { Homes, type Budget } from '../homes/homes.js';
import type { Home, Removal } from '../ledger/removal.js';
import { Party } from '../migrate/party.js';
import type { Context } from '../context.js';
import { Draft } from '../state/draft.js';
import { needsHome } from '../state/snapshot-index.js';
import { binsWithDisks, guestWithDisks } from './disks.js';

/** For what first fit cannot pack: the steps of a whole plan, and the most that one node may take. */
const PLAN_STEPS = 50_000;
const NODE_STEPS = 5000;
/** Finding the nearest node looks at each, which a stale plan of thousands must not do every time. */
const FULL_EXPLANATIONS = 20;

/** What keeps a node whose work has been tried elsewhere. */
export interface Hindrance {
  readonly code: string;
  /** Completes a sentence that starts with the node's id. It can be dear, so it waits to be asked. */
  explain(): string;
}

/** Shows that the work of the nodes that go packs, all together, onto the ready nodes that stay. */
export class Emptying {
  readonly #homes: Homes;
  readonly #guestsOf = new Map<number, Guest[]>();
  readonly #whole = { cpuCores: 1, memoryMiB: 1 };
  readonly #budget: Budget = { steps: PLAN_STEPS };
  readonly #spareTest?: ReturnType<typeof spareTestOnRemoval>;
  #explained = 0;

  /** `mayGo` is in the order of going. Work goes to the others first, and then to the last of these. */
  constructor(
    private readonly context: Context,
    private readonly filtering: Filtering,
    mayGo: readonly number[],
  ) {
    const { ready, index } = context.state;
    if (context.policy.spareNodes > 0) this.#spareTest = spareTestOnRemoval(context);
    const listed = new Set(mayGo);
    const nodes = [
      ...[...ready.keys()].filter((node) => !listed.has(node)),
      ...mayGo.toReversed(),
    ].filter((node) => ready[node] === 1);
    this.#homes = new Homes(binsWithDisks(context, nodes), new Company(context.state));
    for (const node of nodes) {
      this.#whole.cpuCores += index.cpuCores[node]!;
      this.#whole.memoryMiB += index.memoryMiB[node]!;
    }
  }

  /** Keeps work off a node. */
  close(node: number): void {
    const position = this.#positionOf(node);
    if (position !== undefined) this.#homes.close(position);
  }

  /** Counts a removal's work as gone from its node. The ledger holds its new places. */
  anticipate({ nodeId, homes }: Removal): void {
    const { state } = this.context;
    const node = state.index.nodePosition(nodeId);
    if (node === undefined) return;
    const homed = new Set(homes.map(({ workloadId }) => workloadId));
    for (const guest of this.#workOn(node))
      if (homed.has(guest.id)) this.#homes.uproot(guest, state.snapshot.nodes[node]!);
  }

  /**
   * Takes a node away, with `hints` as the first homes to try. If its work cannot be shown to fit,
   * or the cluster would lack its spare nodes, nothing changes and the reason is returned.
   */
  async remove(node: number, hints: readonly Home[] = []): Promise<Hindrance | undefined> {
    const homes = this.#homes;
    const start = homes.mark;
    const position = this.#positionOf(node);
    const lodgers = position === undefined ? [] : homes.guestsIn(position);
    const own = await this.#vacate(node);
    for (const guest of lodgers) homes.take(guest);

    const guests = [...own, ...lodgers];
    const stuck = this.#followHints(guests, hints) ? undefined : this.#pack(guests);
    const hindrance = stuck
      ? { code: 'WORK_DOES_NOT_FIT', explain: () => this.#explain(node, stuck) }
      : this.#lackOfSpareNodes(new Map([[node, own]]));
    if (hindrance) homes.rollBack(start);
    else this.#guestsOf.set(node, own);
    return hindrance;
  }

  /**
   * Takes all of a plan's nodes away at once, if every home that it gave still holds. One by one
   * they might not: a home can lie in a zone that another node's work has yet to leave.
   */
  async removeAsPlanned(plan: ReadonlyMap<number, { homes: readonly Home[] }>): Promise<boolean> {
    const start = this.#homes.mark;
    const work = new Map<number, Guest[]>();
    for (const node of plan.keys()) work.set(node, await this.#vacate(node));
    const hints = [...plan.values()].flatMap(({ homes }) => homes);
    const holds =
      this.#followHints([...work.values()].flat(), hints) && !this.#lackOfSpareNodes(work);
    if (holds) for (const [node, own] of work) this.#guestsOf.set(node, own);
    else this.#homes.rollBack(start);
    return holds;
  }

  /** By workload id. It may change as further nodes are taken away. */
  homesOf(node: number): Home[] {
    const homes = this.#homes;
    return (this.#guestsOf.get(node) ?? [])
      .map((guest) => ({ workloadId: guest.id, nodeId: homes.bins[homes.homeOf(guest)!]!.id }))
      .sort((a, b) => compareIds(a.workloadId, b.workloadId));
  }

  /** Completes a sentence that starts with the id of the node that `stuck` kept from going. */
  #explain(node: number, stuck: Guest): string {
    const problem = `has work that does not fit: ${stuck.id} has no home on a node that stays`;
    if (++this.#explained > FULL_EXPLANATIONS) return problem;
    const { bins } = this.#homes;
    const others = bins.filter((bin) => bin.node !== node && !this.#guestsOf.has(bin.node!));
    const admitting = others.filter((bin) => !labelObstacle(stuck, bin));
    const { cpuCores, memoryMiB } = stuck.spec;
    const covered = ({ free }: (typeof bins)[number]) =>
      Math.min(free.cpuCores / (cpuCores || 1), free.memoryMiB / (memoryMiB || 1));
    const roomiest = (admitting.length > 0 ? admitting : others).reduce<
      (typeof bins)[number] | undefined
    >((best, bin) => (!best || covered(bin) > covered(best) ? bin : best), undefined);
    const obstacle = roomiest && this.#homes.obstacle(stuck, roomiest);
    const why = obstacle
      ? `the nearest, ${roomiest.id}, ${obstacle.problem}`
      : roomiest
        ? 'the rest of the work takes the room'
        : 'there is none';
    return `${problem}; ${why}`;
  }

  /** With `going` gone as well as the nodes chosen before, and all their work in its homes. */
  #lackOfSpareNodes(going: ReadonlyMap<number, readonly Guest[]>): Hindrance | undefined {
    if (!this.#spareTest) return undefined;
    const { index, load } = this.context.state;
    const gone = new Map([...this.#guestsOf, ...going]);
    const draft = new Draft(load);
    try {
      for (const guest of [...gone.values()].flat()) {
        const { node } = this.#homes.bins[this.#homes.homeOf(guest)!]!;
        new Party(this.context, [index.workloadPosition(guest.id)!]).moveTo(node!, draft);
      }
      const problem = this.#spareTest(new Set(gone.keys()));
      return problem === undefined
        ? undefined
        : { code: SPARE_NODES, explain: () => `is needed: removing it ${problem}` };
    } finally {
      draft.revert();
    }
  }

  #positionOf(node: number): number | undefined {
    return this.#homes.positionOf(this.context.state.index.nodeId(node));
  }

  #workOn(node: number): Guest[] {
    const { state } = this.context;
    return state.index.workloadsOn[node]!.filter((at) =>
      needsHome(state.snapshot.workloads[at]!),
    ).map((at) => guestWithDisks(this.context, at));
  }

  /** Closes a node, and returns the work of its own that now needs a home. */
  async #vacate(node: number): Promise<Guest[]> {
    const own = this.#workOn(node);
    await askFilters(this.context, this.filtering, own);
    this.close(node);
    for (const guest of own) this.#homes.uproot(guest, this.context.state.snapshot.nodes[node]!);
    return own;
  }

  #followHints(guests: readonly Guest[], hints: readonly Home[]): boolean {
    const homes = this.#homes;
    const hinted = new Map(hints.map(({ workloadId, nodeId }) => [workloadId, nodeId]));
    return homes.putEach(guests, ({ id }) => homes.positionOf(hinted.get(id) ?? ''));
  }

  /** First fit; failing that, a search that also moves the work of the nodes chosen before. */
  #pack(guests: readonly Guest[]): Guest | undefined {
    const homes = this.#homes;
    const stuck = homes.putAll(largestFirst(guests, this.#whole), { steps: 0 });
    const cost = homes.guestCount + guests.length;
    if (!stuck || this.#budget.steps < cost) return stuck;

    const earlier = [...this.#guestsOf.values()]
      .flat()
      .filter((guest) => homes.homeOf(guest) !== undefined);
    for (const guest of earlier) homes.take(guest);
    const budget = { steps: NODE_STEPS };
    const hopeless = homes.find(stuck) === undefined && stuck.memberships.length === 0;
    const stillStuck =
      hopeless || homes.putAll(largestFirst([...earlier, ...guests], this.#whole), budget);
    this.#budget.steps -= cost + NODE_STEPS - budget.steps;
    return stillStuck ? stuck : undefined;
  }
}
