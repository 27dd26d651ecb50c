import {
  ClusterState,
  hold,
  InlineRunner,
  place,
  placeInputSchema,
  policySchema,
  SnapshotIndex,
  type PlaceAnswer,
  type PlaceResult,
} from '@berth/engine';
import {
  parseInput,
  parseInventory,
  z,
  type Inventory,
  type Strategy,
  type WorkloadSpecInput,
} from '@berth/sdk';

export interface PlaceCase {
  readonly inventory: Inventory;
  readonly workloads: readonly WorkloadSpecInput[];
  /** The strategy's options, as a user would write them. */
  readonly options?: unknown;
  /** The cluster's policy, as in the configuration file. */
  readonly policy?: unknown;
}

function prepare(strategy: Strategy, given: PlaceCase) {
  const scene = {
    state: new ClusterState(new SnapshotIndex(parseInventory(given.inventory)), 0),
    policy: parseInput(policySchema, given.policy, 'policy'),
    now: 0,
    tenant: null,
  };
  const options = parseInput(
    strategy.options ?? z.strictObject({}),
    given.options ?? {},
    'options',
  );
  const plugins = {
    runner: new InlineRunner({
      strategies: new Map([[strategy.name, strategy]]),
      filters: new Map(),
    }),
    strategy: { name: strategy.name, version: 'under test', options },
    filters: [],
  };
  const workloads = parseInput(placeInputSchema.shape.workloads, given.workloads, 'workloads');
  return { scene, plugins, workloads };
}

/** Runs a strategy through Berth's real pipeline, with no server and no database. */
export async function placeWith(strategy: Strategy, given: PlaceCase): Promise<PlaceResult> {
  const { scene, plugins, workloads } = prepare(strategy, given);
  return place(scene, plugins, workloads);
}

/** Asks for each workload in a request of its own, and holds its room before the next. */
export async function placeInTurn(strategy: Strategy, given: PlaceCase): Promise<PlaceAnswer[]> {
  const { scene, plugins, workloads } = prepare(strategy, given);
  const answers: PlaceAnswer[] = [];
  for (const workload of workloads) {
    const { answer } = await place(scene, plugins, [workload]);
    answers.push(answer);
    for (const { nodeId, disks } of answer.placements) {
      const id = workload.name;
      scene.state.record(hold(scene, { id, decisionId: id, workload, nodeId, disks }));
    }
  }
  return answers;
}

/** Every candidate's score for the case's first workload, by node id, best first. */
export async function scoresWith(
  strategy: Strategy,
  given: PlaceCase,
): Promise<Map<string, number>> {
  const result = await placeWith(strategy, given);
  const [placement] = result.answer.placements;
  if (!placement) throw new Error(result.answer.summary);
  const candidates = result.candidates(placement.workload, Infinity);
  return new Map(candidates.map(({ nodeId, score }) => [nodeId, score]));
}
