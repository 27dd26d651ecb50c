import { affinityChecks } from '../fit/affinity.js';
import type { Check, Demand } from '../fit/check.js';
import { filterChecks, type Filtering } from '../fit/filters.js';
import { preferences, prepareFit } from '../fit/fit.js';
import { labelChecks, labelOf, taintChecks } from '../fit/labels.js';
import type { Scene } from '../scene.js';
import type { Charge } from '../state/charge.js';
import { Draft } from '../state/draft.js';
import { migrantAt, sumOfAmounts, type Migrant } from './migrant.js';

/** A running VM carries its host's CPU features along, unless its virtual CPU is portable. */
function cpuModelChecks({ state, policy }: Scene, { workload, source }: Migrant): Check[] {
  if (workload.kind !== 'vm' || workload.state !== 'running' || workload.portableCpu) return [];
  const modelOf = (node: number) =>
    labelOf(state.snapshot.nodes[node]!.labels, policy.migration.cpuModelLabel);
  const model = modelOf(source);
  if (model === undefined) return [];
  return [
    {
      code: 'CPU_MODEL',
      passes: (node) => modelOf(node) === model,
      problem: (node) =>
        `has the CPU model ${modelOf(node) ?? 'unknown'}, and the workload runs on ${model}`,
    },
  ];
}

/** The first member's rules, with the sizes of them all. */
function jointDemand(members: readonly Migrant[]): Demand {
  const demands = members.map(({ demand }) => demand);
  const [first] = demands as [Demand];
  if (demands.length === 1) return first;
  const sum = (figureOf: (demand: Demand) => number) =>
    demands.reduce((total, demand) => total + figureOf(demand), 0);
  return {
    tenant: first.tenant,
    memoryMiB: sum(({ memoryMiB }) => memoryMiB),
    widestCpuCores: Math.max(...demands.map(({ workload }) => workload.cpuCores)),
    workload: {
      ...first.workload,
      cpuCores: sum(({ workload }) => workload.cpuCores),
      memoryMiB: sum(({ workload }) => workload.memoryMiB),
      extra: sumOfAmounts(...demands.map(({ workload }) => workload.extra)),
      disks: demands.flatMap(({ workload }) => workload.disks),
    },
  };
}

/** Workloads on one node that move as one: a single workload, or TOGETHER partners. */
export class Party {
  readonly members: readonly Migrant[];
  readonly source: number;
  readonly #scene: Scene;
  readonly #filters: readonly Check[];

  constructor(scene: Scene, positions: readonly number[], filters: readonly Check[] = []) {
    this.members = positions.map((position) => migrantAt(scene.state, position));
    this.source = this.members[0]!.source;
    this.#filters = filters;
    // A move adds nothing to the cluster, so it cannot use up the room that is kept spare.
    const { policy } = scene;
    this.#scene =
      policy.spareNodes === 0 ? scene : { ...scene, policy: { ...policy, spareNodes: 0 } };
  }

  /** What the policy's filter plugins say of each member. */
  static async filtersFor(scene: Scene, filtering: Filtering, positions: readonly number[]) {
    const checks: Check[] = [];
    for (const position of positions) {
      checks.push(
        ...(await filterChecks(scene, filtering, migrantAt(scene.state, position).demand.workload)),
      );
    }
    return checks;
  }

  /** The hard constraints on its target, which must not be its own node. */
  checks(): readonly Check[] {
    const scene = this.#scene;
    const { index } = scene.state;
    return this.#whileAway(() => {
      const others = this.members
        .slice(1)
        .flatMap(({ demand }) => [
          ...labelChecks(index, demand.workload),
          ...taintChecks(index, demand.workload, true),
          ...affinityChecks(scene.state, demand, true),
        ]);
      const further = this.members.flatMap((member) => [
        ...(member.placedDemand ? affinityChecks(scene.state, member.placedDemand, true) : []),
        ...cpuModelChecks(scene, member),
      ]);
      return prepareFit(scene, jointDemand(this.members), [...others, ...further, ...this.#filters])
        .checks;
    });
  }

  preferences(): Check[] {
    const scene = this.#scene;
    return this.#whileAway(() =>
      this.members.flatMap(({ demand, placedDemand }) => [
        ...preferences(scene, demand),
        ...(placedDemand ? affinityChecks(scene.state, placedDemand, false) : []),
      ]),
    );
  }

  /** The first strict rule that it breaks where it is. A taint only keeps newcomers out. */
  brokenRule(): Check | undefined {
    const { state } = this.#scene;
    const rules = this.#whileAway(() =>
      this.members.flatMap(({ demand, placedDemand }) => [
        ...labelChecks(state.index, demand.workload),
        ...affinityChecks(state, demand, true),
        ...(placedDemand ? affinityChecks(state, placedDemand, true) : []),
      ]),
    );
    return rules.find((rule) => !rule.passes(this.source));
  }

  /** Moves it on the state, to a node that passes its checks, until the draft is reverted. */
  moveTo(node: number, draft = new Draft(this.#scene.state.load)): Draft {
    const { index, snapshot } = this.#scene.state;
    const departing = this.members.flatMap(({ charges }) => charges);
    const arriving = departing.map((charge): Charge => ({
      ...charge,
      node,
      disks: charge.disks.map(({ storage, sizeGiB }) => ({
        storage: index.storageOn(node, snapshot.storages[storage]!.id)!,
        sizeGiB,
      })),
    }));
    return draft.lift(departing).add(arriving);
  }

  /** Its rules are about the other members of its groups, so it has to be out of them meanwhile. */
  #whileAway<Result>(prepare: () => Result): Result {
    const { groups } = this.#scene.state.load;
    const join = (change: number) => {
      for (const { charges } of this.members) {
        for (const { tenant, affinity } of charges) {
          for (const rule of affinity) groups.add(tenant, rule, this.source, change);
        }
      }
    };
    join(-1);
    try {
      return prepare();
    } finally {
      join(1);
    }
  }
}
