// Whether the cluster would survive each loss of `spareNodes` nodes.
import { append } from '../collections/collections.js';
import { passesAll } from '../constraints/check.js';
import { LimitCheck, type Limit } from '../constraints/limits.js';
import type { Charge } from '../state/charge.js';
import type { Context } from '../state/context.js';
import { groupOf } from '../state/groups.js';
import {
  lose,
  packTightly,
  restartEach,
  restartLimits,
  restartPacker,
  roomiestFirst,
  totalOf,
  type Loss,
  type Recovery,
} from './recovery.js';
import { hardestFirst, restartOf, Restarts, type Restart } from './restarts.js';

const MAX_COMBINATIONS = 300;

function combinations(nodes: readonly number[], count: number): Loss[] {
  if (count === 0) return [[]];
  return nodes
    .slice(0, nodes.length - count + 1)
    .flatMap((node, at) =>
      combinations(nodes.slice(at + 1), count - 1).map((rest) => [node, ...rest]),
    );
}

/** Every combination where they are few, and otherwise each node with the largest of the others. */
function lossesAmong(largestFirst: readonly number[], count: number): Loss[] {
  if (largestFirst.length <= count) return [];
  let ways = 1;
  for (let at = 0; at < count; at++) ways = (ways * (largestFirst.length - at)) / (at + 1);
  if (ways <= MAX_COMBINATIONS) return combinations(largestFirst, count);
  const largest = largestFirst.slice(0, count - 1);
  return largestFirst.slice(count - 1).map((node) => [...largest, node]);
}

/** The losses of the state as it stands when this is made, each with its recovery. */
export class Failover {
  static readonly #latest = new WeakMap<object, Failover>();

  /** Empty when there are no more ready nodes than are to be spare. */
  readonly recoveries = new Map<Loss, Recovery>();
  /** The ready nodes, roomiest first. */
  readonly nodes: readonly number[];
  readonly limits: readonly Limit[];
  readonly restarts: Restarts;

  readonly #revision: unknown;
  /** The losses that a node is part of, and those after which workloads restart on it. */
  readonly #lossesOf = new Map<number, Loss[]>();
  readonly #lossesHomedOn = new Map<number, Loss[]>();
  readonly #nodesOfGroup = new Map<string, number[]>();

  static of(context: Context): Failover {
    const { state } = context;
    const known = Failover.#latest.get(state);
    const isCurrent = known && state.revision !== undefined && known.#revision === state.revision;
    if (isCurrent && known.restarts === Restarts.of(context)) return known;
    const fresh = new Failover(context);
    Failover.#latest.set(state, fresh);
    return fresh;
  }

  private constructor(private readonly context: Context) {
    const { index, load, revision } = context.state;
    const used = load.usedMemoryMiB.values;
    this.#revision = revision;
    this.limits = restartLimits(context);
    this.restarts = Restarts.of(context);
    const nodes = context.state.readyNodes();
    this.nodes = roomiestFirst(context);
    nodes.sort((a, b) => index.memoryMiB[b]! - index.memoryMiB[a]! || used[b]! - used[a]!);
    for (const loss of lossesAmong(nodes, context.policy.spareNodes)) {
      const recovery = this.#recover(loss, true);
      this.recoveries.set(loss, recovery);
      for (const node of loss) append(this.#lossesOf, node, loss);
      for (const node of recovery.homes.keys()) append(this.#lossesHomedOn, node, loss);
    }
    for (const node of this.#lossesOf.keys())
      for (const { demand } of this.restarts.on(node))
        for (const membership of demand.memberships)
          append(this.#nodesOfGroup, groupOf(membership), node);
  }

  /**
   * Call it with a change on trial, whose `arrivals` are each a workload's charges on `node`. It gives
   * the losses whose recovery no longer holds, each with a new one.
   */
  *upsetBy(node: number, arrivals: readonly (readonly Charge[])[]): Generator<[Loss, Recovery]> {
    const [only] = arrivals;
    const isPlain =
      arrivals.length === 1 &&
      only![0]!.brings !== undefined &&
      only!.every(({ affinity }) => affinity.length === 0);
    const restart = isPlain ? restartOf(this.context, only!) : undefined;
    const upset = new Set<Loss>();
    for (const loss of this.#lossesOf.get(node) ?? [])
      if (!restart || !this.#hasHomeToo(restart, loss)) upset.add(loss);
    for (const loss of this.#lossesHomedOn.get(node) ?? [])
      if (!this.#holds(node, this.recoveries.get(loss)!.homes.get(node)!)) upset.add(loss);
    for (const { tenant, affinity } of arrivals.flat())
      for (const rule of affinity)
        for (const other of this.#nodesOfGroup.get(groupOf({ tenant, rule })) ?? [])
          for (const loss of this.#lossesOf.get(other)!) upset.add(loss);
    for (const loss of upset) yield [loss, this.#recover(loss, false)];
  }

  /** Whether one more workload could restart beside those of a loss's recovery. */
  #hasHomeToo(restart: Restart, loss: Loss): boolean {
    if (restart.tie || restart.demand.need.promisedMemoryMiB === 0) return true;
    const { homes } = this.recoveries.get(loss)!;
    return this.nodes.some(
      (node) =>
        !loss.includes(node) &&
        passesAll(restart.checks(), node) &&
        this.#holds(node, [restart, ...(homes.get(node) ?? [])]),
    );
  }

  /** Whether a node has room for all of `restarts`. */
  #holds(node: number, restarts: readonly Restart[]): boolean {
    return restarts.every((restart) =>
      restart.checks().every((check) => {
        if (!(check instanceof LimitCheck)) return true;
        return new LimitCheck(check.limit, totalOf(check.limit, restarts)).passes(node);
      }),
    );
  }

  /** Spreading comes first, because it leaves most nodes room for a change. Filling the tightest may strand fewer. */
  #recover(loss: Loss, keep: boolean): Recovery {
    const { context, nodes } = this;
    const { state } = context;
    const restarts = loss.flatMap((node) => this.restarts.on(node, keep)).filter(({ tie }) => !tie);
    if (loss.length > 1) restarts.sort(hardestFirst);
    return state.peek(() => {
      lose(state, loss, restarts);
      const spread = state.peek(() => restartEach(state, nodes, restarts, this.#inRotation()));
      if (spread.stranded.every(({ byRules }) => byRules)) return spread;
      // A placement waits for this, so there is no search.
      const tight = packTightly(restartPacker(context, nodes), restarts, { steps: 0 });
      return tight.stranded.length < spread.stranded.length ? tight : spread;
    });
  }

  /** Chooses the next node after the last that takes a restart. */
  #inRotation() {
    const { nodes, context } = this;
    let next = 0;
    return (restart: Restart): number | undefined => {
      const checks = restart.checks();
      for (let tried = 0; tried < nodes.length; tried++) {
        const at = (next + tried) % nodes.length;
        if (!context.state.ready[nodes[at]!] || !passesAll(checks, nodes[at]!)) continue;
        next = at + 1;
        return nodes[at];
      }
      return undefined;
    };
  }
}
