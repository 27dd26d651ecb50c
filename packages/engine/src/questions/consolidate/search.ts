// The search: remove what can go, exchange removals for dearer ones, and then replace what is left.
import { groupBy, sumBy } from '../../collections/collections.js';
import { SPARE_NODES } from '../../constraints/explain.js';
import type { Budget } from '../../packing/packer.js';
import { sparesOnRemoval } from '../../packing/spare-nodes.js';
import type { Refusal } from '../../plan/emptying.js';
import { plural } from '../../text/format.js';
import { inZoneOrder } from '../scale-in/zone-order.js';
import { exchange } from './exchange.js';
import type { Options } from './options.js';
import { MAX_SET_SIZE, replaceFirst } from './replace.js';
import type { ConsolidateInput } from './request.js';
import {
  gainOf,
  gainPerSize,
  paybackSeconds,
  priceOf,
  refusalOf,
  Selection,
  workloadsOf,
} from './selection.js';
import { waitsOf } from './waits.js';

/** Beyond first fit: the steps of one pass of removals, and the most that one node or one purchase may take. */
const PASS_STEPS = 20_000;
const NODE_STEPS = 200;
const PURCHASE_STEPS = 20;
/** Checking `spareNodes` looks at every workload, so one pass does it about this often at most. */
const SPARE_CHECKS = 40;

type SparesTest = () => Refusal | undefined;

/** The nodes that gain the most for their size come first. For a schedule, it is those whose wait ends soonest. */
function ranking(options: Options, { survey, waited }: ConsolidateInput) {
  const paybacks = new Map(
    [...options.candidates.keys()].map((node) => [node, paybackSeconds(options, [node])]),
  );
  const quickestFirst = [...paybacks.keys()].sort(
    (a, b) => paybacks.get(a)! - paybacks.get(b)! || a - b,
  );
  const standing = (survey ?? []).map(([nodeId, wasted]) => ({ nodeId, wasted }));
  const waits = waitsOf(options.context, standing, quickestFirst);
  const scoreOf = (node: number) =>
    survey || waited
      ? paybacks.get(node)! - (waits.get(node)?.wasted ?? 0)
      : -gainPerSize(options, node);
  const scores = new Map(quickestFirst.map((node) => [node, scoreOf(node)]));
  const order = [...scores.keys()].sort((a, b) => scores.get(a)! - scores.get(b)! || a - b);
  return { order, scoreOf: (node: number) => scores.get(node) };
}

class Search {
  readonly selection: Selection;
  /** Why each node could not be removed when that was last tried. */
  readonly refused = new Map<number, Refusal>();
  /** The nodes that could go before anything was bought. */
  outright: ReadonlySet<number> = new Set();
  readonly #ranked: ReturnType<typeof ranking>;
  readonly #lackOfSpares: SparesTest;
  /** A scheduler does not find a tight packing again, so a schedule, which nobody watches, counts only on first fit. */
  readonly #isThorough: boolean;

  constructor(
    private readonly options: Options,
    input: ConsolidateInput,
  ) {
    this.#ranked = ranking(options, input);
    this.#isThorough = !input.survey && !input.waited;
    const lack = sparesOnRemoval(options.context);
    this.#lackOfSpares = () => {
      const problem = lack();
      return problem ? refusalOf(SPARE_NODES, `is needed: removing it ${problem}`) : undefined;
    };
    this.selection = new Selection(options, this.#ranked.order);
  }

  run(): void {
    const { selection, options } = this;
    const { state, policy } = options.context;
    this.#removeEach();
    const { mark } = state;
    if (this.#isThorough) {
      const worthy = this.#ranked.order.filter((node) => gainOf(options, node) > 0);
      const stepsPerCheck = policy.spareNodes && state.snapshot.workloads.length;
      exchange(selection, worthy, this.#lackOfSpares, stepsPerCheck);
    }
    this.outright = new Set(selection.removed);
    if (options.offers.length > 0) {
      // The nodes of a pool are the likeliest to fit one flavor. The second pass also merges new nodes.
      const poolOf = (node: number) => state.snapshot.nodes[node]!.poolId;
      this.#replaceEach(poolOf);
      if (selection.bought.size > 0 || new Set(this.#ranked.order.map(poolOf)).size > 1)
        this.#replaceEach((node) =>
          (options.offerOf.get(node)?.priority ?? options.prices.priorities[node]!).join(),
        );
    }
    if (state.mark !== mark) this.#removeEach();
  }

  #removeEach(): void {
    const { selection, options, refused } = this;
    const { context } = options;
    const chosen: number[] = [];
    const order = this.#ranked.order.filter((node) => !selection.removed.has(node));
    const nodes = inZoneOrder(
      context,
      { ...this.#ranked, order },
      context.state.readyNodes(),
      chosen,
    );
    let steps = this.#isThorough ? PASS_STEPS : 0;
    this.#keepingSpares(nodes, (node, lackOfSpares) => {
      const { mark } = context.state;
      const budget: Budget = { steps: steps > 0 ? NODE_STEPS : 0 };
      const refusal =
        this.#whyNotWorthIt(node) ?? selection.remove([node], budget) ?? lackOfSpares();
      if (!refusal) return void chosen.push(node);
      steps -= NODE_STEPS - budget.steps;
      refused.set(node, refusal);
      context.state.undoTo(mark);
    });
  }

  #whyNotWorthIt(node: number): Refusal | undefined {
    const { options } = this;
    if (gainOf(options, node) > 0) return undefined;
    const work = plural(workloadsOf(options, node), 'workload');
    return refusalOf(
      'NOT_WORTH_IT',
      priceOf(options, node) === 0
        ? 'costs nothing'
        : `costs too little to be worth disturbing its ${work}`,
    );
  }

  /** Nodes of one zone and one kind are replaced together, those that cost the most for their work first. */
  #replaceEach(kindOf: (node: number) => string | undefined): void {
    const { selection, options } = this;
    const { state } = options.context;
    const isOpen = (node: number) => !state.isClosed(node);
    const open = [...options.candidates.keys(), ...selection.bought.keys()].filter(isOpen);
    const workPerPrice = new Map(
      open.map((node) => {
        const size = sumBy(selection.workOn(node), selection.repacker.sizeOf);
        return [node, size / (priceOf(options, node) || Number.MIN_VALUE)];
      }),
    );
    open.sort((a, b) => workPerPrice.get(a)! - workPerPrice.get(b)! || a - b);
    const zoneOf = (node: number) => state.index.zoneOf[selection.bought.get(node)?.[0] ?? node];
    const following = new Map<number, number[]>();
    for (const alike of groupBy(open, (node) => `${zoneOf(node)} ${kindOf(node)}`).values())
      alike.forEach((node, at) => following.set(node, alike.slice(at, at + MAX_SET_SIZE)));

    const steps = this.#isThorough ? PURCHASE_STEPS : 0;
    const failedIn = new Map<number, number>();
    this.#keepingSpares(open, (node, lackOfSpares) => {
      if (isOpen(node))
        replaceFirst(
          { selection, steps, lackOfSpares, failedIn },
          following.get(node)!.filter(isOpen),
        );
    });
  }

  /** Tries each node. In a large cluster `spareNodes` is checked after several, which then stand or fall together. */
  #keepingSpares(nodes: Iterable<number>, attempt: (node: number, test: SparesTest) => void): void {
    const { state, policy } = this.options.context;
    const stride = policy.spareNodes ? Math.ceil(this.options.candidates.size / SPARE_CHECKS) : 1;
    let [batch, mark]: [number[], number] = [[], state.mark];
    const check = () => {
      const lack = state.mark === mark ? undefined : this.#lackOfSpares();
      if (lack) for (const node of batch) this.refused.set(node, lack);
      if (lack) state.undoTo(mark);
      [batch, mark] = [[], state.mark];
    };
    for (const node of nodes) {
      attempt(node, stride === 1 ? this.#lackOfSpares : () => undefined);
      if (stride > 1 && batch.push(node) === stride) check();
    }
    if (stride > 1) check();
  }
}

/** It leaves its choice on the state. */
export function search(options: Options, input: ConsolidateInput) {
  const searching = new Search(options, input);
  searching.run();
  return searching as Pick<Search, 'selection' | 'refused' | 'outright'>;
}
