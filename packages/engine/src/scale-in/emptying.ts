import { compareIds } from '@berth/sdk';
import type { Filtering } from '../fit/filters.js';
import { binOf, labelObstacle } from '../homes/bin.js';
import { Company } from '../homes/company.js';
import { askFilters, guestAt, largestFirst, type Guest } from '../homes/guest.js';
import { Homes, type Budget } from '../homes/homes.js';
import type { Home, Removal } from '../ledger/removal.js';
import type { Scene } from '../scene.js';
import { needsHome } from '../state/snapshot-index.js';

/** For what first fit cannot pack: the steps of a whole plan, and the most that one node may take. */
const PLAN_STEPS = 50_000;
const NODE_STEPS = 5000;
/** Finding the nearest node looks at each, which a stale plan of thousands must not do every time. */
const FULL_EXPLANATIONS = 20;

/** Shows that the work of the nodes that go packs, all together, onto the ready nodes that stay. */
export class Emptying {
  readonly #homes: Homes;
  readonly #guestsOf = new Map<number, Guest[]>();
  readonly #whole = { cpuCores: 1, memoryMiB: 1 };
  readonly #budget: Budget = { steps: PLAN_STEPS };
  #explained = 0;

  /** `mayGo` is in the order of going. Work goes to the others first, and then to the last of these. */
  constructor(
    private readonly scene: Scene,
    private readonly filtering: Filtering,
    mayGo: readonly number[],
  ) {
    const { ready, index } = scene.state;
    const listed = new Set(mayGo);
    const nodes = [
      ...[...ready.keys()].filter((node) => !listed.has(node)),
      ...mayGo.toReversed(),
    ].filter((node) => ready[node] === 1);
    this.#homes = new Homes(
      nodes.map((node) => binOf(scene, node)),
      new Company(scene.state),
    );
    for (const node of nodes) {
      this.#whole.cpuCores += index.cpuCores[node]!;
      this.#whole.memoryMiB += index.memoryMiB[node]!;
    }
  }

  /** Everyone who has been given a home. */
  get guests(): Guest[] {
    return [...this.#guestsOf.values()].flat();
  }

  /** Keeps work off a node. */
  close(node: number): void {
    const position = this.#positionOf(node);
    if (position !== undefined) this.#homes.close(position);
  }

  /** Counts a removal's work as gone from its node. The ledger holds its new places. */
  anticipate({ nodeId, homes }: Removal): void {
    const { state } = this.scene;
    const node = state.index.nodePosition(nodeId);
    if (node === undefined) return;
    const homed = new Set(homes.map(({ workloadId }) => workloadId));
    for (const guest of this.#workOn(node))
      if (homed.has(guest.id)) this.#homes.uproot(guest, state.snapshot.nodes[node]!);
  }

  /**
   * Takes a node away, with `hints` as the first homes to try. If its work cannot be shown to fit,
   * nothing changes and the guest that had no home is returned.
   */
  async remove(node: number, hints: readonly Home[] = []): Promise<Guest | undefined> {
    const homes = this.#homes;
    const start = homes.mark;
    const position = this.#positionOf(node);
    const lodgers = position === undefined ? [] : homes.guestsIn(position);
    const own = await this.#vacate(node);
    for (const guest of lodgers) homes.take(guest);

    const guests = [...own, ...lodgers];
    const stuck = this.#followHints(guests, hints) ? undefined : this.#pack(guests);
    if (stuck) homes.rollBack(start);
    else this.#guestsOf.set(node, own);
    return stuck;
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
    const holds = this.#followHints([...work.values()].flat(), hints);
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
  explain(node: number, stuck: Guest): string {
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

  #positionOf(node: number): number | undefined {
    return this.#homes.positionOf(this.scene.state.index.nodeId(node));
  }

  #workOn(node: number): Guest[] {
    const { state } = this.scene;
    return state.index.workloadsOn[node]!.filter((at) =>
      needsHome(state.snapshot.workloads[at]!),
    ).map((at) => guestAt(state, at));
  }

  /** Closes a node, and returns the work of its own that now needs a home. */
  async #vacate(node: number): Promise<Guest[]> {
    const own = this.#workOn(node);
    await askFilters(this.scene, this.filtering, own);
    this.close(node);
    for (const guest of own) this.#homes.uproot(guest, this.scene.state.snapshot.nodes[node]!);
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

    const earlier = this.guests.filter((guest) => homes.homeOf(guest) !== undefined);
    for (const guest of earlier) homes.take(guest);
    const budget = { steps: NODE_STEPS };
    const hopeless = homes.find(stuck) === undefined && stuck.memberships.length === 0;
    const stillStuck =
      hopeless || homes.putAll(largestFirst([...earlier, ...guests], this.#whole), budget);
    this.#budget.steps -= cost + NODE_STEPS - budget.steps;
    return stillStuck ? stuck : undefined;
  }
}
