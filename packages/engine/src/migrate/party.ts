import { spareChecksOnMove } from '../failover/spare-nodes.js';
import { affinityChecks, gatheringChecks } from '../fit/affinity.js';
import type { Check } from '../fit/check.js';
import { filterChecks, type Filtering } from '../fit/filters.js';
import { preferences } from '../fit/fit.js';
import { labelChecks } from '../fit/labels.js';
import { evacuationLimits, reliefChecks, type Fullness, type Need } from '../fit/safe-limits.js';
import type { Context } from '../context.js';
import { sumOf, type Charge } from '../state/charge.js';
import { disksOn } from '../state/disks.js';
import { Draft } from '../state/draft.js';
import { jointChecks } from './joint-checks.js';
import { departureOf, migrantAt, type Migrant } from './migrant.js';

/** Workloads on one node that move as one: a single workload, or TOGETHER partners. */
export class Party {
  readonly members: readonly Migrant[];
  readonly source: number;
  readonly #context: Context;
  readonly #filters: readonly Check[];

  constructor(context: Context, positions: readonly number[], filters: readonly Check[] = []) {
    this.members = positions.map((position) => migrantAt(context.state, position));
    this.source = this.members[0]!.source;
    this.#filters = filters;
    this.#context = context;
  }

  /** What the policy's filter plugins say of each member. */
  static async filtersFor(context: Context, filtering: Filtering, positions: readonly number[]) {
    const checks: Check[] = [];
    for (const position of positions) {
      checks.push(
        ...(await filterChecks(
          context,
          filtering,
          migrantAt(context.state, position).demand.workload,
        )),
      );
    }
    return checks;
  }

  /** The hard constraints on its target, which must not be its own node. */
  checks(): readonly Check[] {
    return this.#whileAway(() => jointChecks(this.#context, this.members, this.#filters));
  }

  /** The limits on the target of a rebalance's move, which never give way. */
  reliefLimits(atStart?: Fullness): Check[] {
    return [
      ...reliefChecks(this.#context, this.#need(), this.source, atStart),
      ...spareChecksOnMove(this.#context, (node) => this.moveTo(node)),
    ];
  }

  /** Of an evacuation's limits, those that do not swing with the load of the moment. */
  promiseLimits(): Check[] {
    return evacuationLimits(this.#context, this.#need()).promise;
  }

  /** The limits on the target of an evacuation's move, weightiest first. */
  evacuationLimits(evacuating: ReadonlySet<number>): Check[] {
    const { promise, load } = evacuationLimits(this.#context, this.#need());
    const spare = spareChecksOnMove(this.#context, (node) => this.moveTo(node), evacuating);
    return [...promise, ...load, ...spare];
  }

  preferences(): Check[] {
    const context = this.#context;
    return this.#whileAway(() =>
      this.members.flatMap(({ demand, placedDemand }) => [
        ...preferences(context, demand),
        ...(placedDemand ? affinityChecks(context.state, placedDemand, false) : []),
      ]),
    );
  }

  /** Pass where most of the other members of its strict TOGETHER groups are. */
  gathering(): Check[] {
    const { state } = this.#context;
    return this.#whileAway(() =>
      this.members.flatMap(({ demand, placedDemand }) => [
        ...gatheringChecks(state, demand),
        ...(placedDemand ? gatheringChecks(state, placedDemand) : []),
      ]),
    );
  }

  /** The first strict rule that it breaks where it is. A taint only keeps newcomers out. */
  brokenRule(): Check | undefined {
    const { state } = this.#context;
    const rules = this.#whileAway(() =>
      this.members.flatMap(({ demand, placedDemand }) => [
        ...labelChecks(state.index, demand.workload),
        ...affinityChecks(state, demand, true),
        ...(placedDemand ? affinityChecks(state, placedDemand, true) : []),
      ]),
    );
    return [...rules, ...this.gathering()].find((rule) => !rule.passes(this.source));
  }

  /** Moves it on the state, to a node that passes its checks, until the draft is reverted. */
  moveTo(node: number, draft = new Draft(this.#context.state.load)): Draft {
    const { state } = this.#context;
    const departing = this.members.flatMap((member) => departureOf(state, member));
    const arriving = this.members
      .flatMap(({ charges }) => charges)
      .map((charge): Charge => ({
        ...charge,
        node,
        disks: disksOn(state.index, node, charge.disks),
      }));
    return draft.lift(departing).add(arriving);
  }

  #need(): Need {
    const charges = this.members.flatMap((member) => member.charges);
    return {
      usedCpuCores: sumOf(charges, 'usedCpuCores'),
      usedMemoryMiB: sumOf(charges, 'usedMemoryMiB'),
      promisedMemoryMiB: sumOf(charges, 'promisedMemoryMiB'),
    };
  }

  /** Its rules are about the other members of its groups, so it has to be out of them meanwhile. */
  #whileAway<Result>(prepare: () => Result): Result {
    const { groups } = this.#context.state.load;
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
