// Finds a node for every workload of a request, or for none.
import { compareIds, type WorkloadSpec } from '@berth/sdk';
import { SLACK } from '../fit/check.js';
import type { Scene } from '../scene.js';
import type { Scores } from './ranking.js';
import { Step, type Placed, type Plugins, type Refusal } from './step.js';

// The search is bounded by steps, never by the clock, so that it replays.
const NODE_VISITS = 1_000_000;
const MIN_STEPS = 200;
const MAX_STEPS = 5000;

export type BatchResult =
  | { readonly placed: readonly Placed[] }
  | {
      readonly refusal: Refusal;
      /** How many had a node when this one found none. Undefined when it fits nowhere even alone. */
      readonly after?: number;
      /** The search for another arrangement ran out of steps. */
      readonly cutShort: boolean;
    };

type NodeOrder = (scores: Scores) => Iterable<number>;

const byScore: NodeOrder = (scores) => scores.bestFirst();

function tightestFirst({ state: { index, load } }: Scene): NodeOrder {
  const free = (node: number) => index.memoryMiB[node]! - load.usedMemoryMiB.values[node]!;
  return ({ nodes }) => [...nodes.keys()].sort((a, b) => free(nodes[a]!) - free(nodes[b]!));
}

function largestFirst(a: WorkloadSpec, b: WorkloadSpec): number {
  return b.memoryMiB - a.memoryMiB || b.cpuCores - a.cpuCores || compareIds(a.name, b.name);
}

function shapeOf(workload: WorkloadSpec): string {
  return JSON.stringify({ ...workload, name: '' });
}

function togetherGroup({ affinity }: WorkloadSpec): string | undefined {
  return affinity.find(({ mode, strict }) => strict && mode === 'together')?.group;
}

/** Depth-first. With no `spareSteps` it is greedy: it gives up at the first workload with no node. */
class Search {
  firstRefusal?: { refusal: Refusal; after: number };
  #stepsLeft: number;

  constructor(
    private readonly scene: Scene,
    private readonly plugins: Plugins,
    private readonly workloads: readonly WorkloadSpec[],
    private readonly order: NodeOrder,
    private readonly spareSteps: number,
  ) {
    this.#stepsLeft = workloads.length + spareSteps;
  }

  get cutShort(): boolean {
    return this.#stepsLeft <= 0;
  }

  /** `tried` holds the nodes on which a twin of this workload has already led nowhere. */
  async from(depth: number, tried: ReadonlySet<number> = new Set()): Promise<Placed[] | undefined> {
    const { scene, plugins, workloads } = this;
    const workload = workloads[depth];
    if (workload === undefined) return [];
    this.#stepsLeft--;
    const step = await Step.screen(scene, plugins, workload);
    if (step.candidateCount === 0) this.firstRefusal ??= { refusal: step.refuse(), after: depth };

    const next = workloads[depth + 1];
    const nextIsTwin =
      this.spareSteps > 0 && next !== undefined && shapeOf(next) === shapeOf(workload);
    const deadEnds = new Set(tried);
    for await (const tier of step.tiers()) {
      for (const position of this.order(tier.scores)) {
        const node = tier.scores.nodes[position]!;
        if (deadEnds.has(node)) continue;
        const charge = step.chargeOn(node);
        scene.state.load.add(charge, 1);
        const rest = await this.from(depth + 1, nextIsTwin ? deadEnds : undefined).finally(() =>
          scene.state.load.add(charge, -1),
        );
        if (rest) return [step.accept(tier, position, charge), ...rest];
        if (this.spareSteps === 0 || this.cutShort) return undefined;
        deadEnds.add(node);
      }
    }
    return undefined;
  }
}

/** Whether another arrangement could succeed where the greedy one failed. */
function worthSearching({ state }: Scene, workloads: readonly WorkloadSpec[]): boolean {
  const { index, load, ready } = state;
  const free = ready.reduce(
    (sum, isReady, node) =>
      isReady ? sum + Math.max(0, index.memoryMiB[node]! - load.usedMemoryMiB.values[node]!) : sum,
    0,
  );
  if (workloads.reduce((sum, { memoryMiB }) => sum + memoryMiB, 0) > free + SLACK) return false;
  // Twins fill the same slots in any order, unless they must stay together or compete for storage.
  const [first] = workloads as [WorkloadSpec];
  const orderMatters = togetherGroup(first) !== undefined || first.disks.length > 0;
  return orderMatters || new Set(workloads.map(shapeOf)).size > 1;
}

/** Gives each workload its best node, largest first; failing that, searches for an arrangement. */
export async function placeBatch(
  scene: Scene,
  plugins: Plugins,
  workloads: readonly WorkloadSpec[],
): Promise<BatchResult> {
  const bySize = workloads.toSorted(largestFirst);
  const greedy = new Search(scene, plugins, bySize, byScore, 0);
  const placed = await greedy.from(0);
  if (placed) return { placed };
  const { refusal, after } = greedy.firstRefusal!;
  if (after === 0) return { refusal, cutShort: false };

  const choices = new Map<WorkloadSpec, number>();
  for (const workload of bySize) {
    const alone = await Step.screen(scene, plugins, workload);
    if (alone.candidateCount === 0) return { refusal: alone.refuse(), cutShort: false };
    choices.set(workload, alone.candidateCount);
  }
  if (!worthSearching(scene, bySize)) return { refusal, after, cutShort: false };

  // Partners go first and side by side, so that a node too small for them all is soon given up.
  const hardestFirst = bySize.toSorted(
    (a, b) =>
      compareIds(togetherGroup(b) ?? '', togetherGroup(a) ?? '') ||
      choices.get(a)! - choices.get(b)!,
  );
  const affordable = Math.floor(NODE_VISITS / scene.state.index.nodeCount);
  const steps = Math.min(MAX_STEPS, Math.max(MIN_STEPS, affordable));
  for (const order of [byScore, tightestFirst(scene)]) {
    const search = new Search(scene, plugins, hardestFirst, order, steps);
    const found = await search.from(0);
    if (found) return { placed: found };
    if (!search.cutShort) return { refusal, after, cutShort: false };
  }
  return { refusal, after, cutShort: true };
}
