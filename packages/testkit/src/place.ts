import {
  ClusterState,
  InlineRunner,
  place,
  policySchema,
  SnapshotIndex,
  type PlaceResult,
} from '@berth/engine';
import {
  parseInput,
  parseInventory,
  workloadSpecSchema,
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

/** Runs a strategy through Berth's real pipeline, with no server and no database. */
export async function placeWith(strategy: Strategy, given: PlaceCase): Promise<PlaceResult> {
  const scene = {
    state: new ClusterState(new SnapshotIndex(parseInventory(given.inventory)), 0),
    policy: parseInput(policySchema, given.policy, 'policy'),
    now: 0,
    tenant: null,
  };
  const options = strategy.options
    ? parseInput(strategy.options, given.options ?? {}, 'options')
    : {};
  const plugins = {
    runner: new InlineRunner({
      strategies: new Map([[strategy.name, strategy]]),
      filters: new Map(),
    }),
    strategy: { name: strategy.name, version: 'under test', options },
    filters: [],
  };
  const workloads = given.workloads.map((input) => parseInput(workloadSpecSchema, input));
  return place(scene, plugins, workloads);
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
