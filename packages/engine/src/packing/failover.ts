// Whether the cluster would survive each loss of `spareNodes` nodes.
import { append } from '../collections/collections.js';
import { passesAll } from '../constraints/check.js';
import { put, take } from '../constraints/demand.js';
import { freeOf, LimitCheck, type Limit } from '../constraints/limits.js';
import { hardLimits } from '../constraints/resources.js';
import { promiseLimits } from '../constraints/safe-limits.js';
import type { Charge } from '../state/charge.js';
import type { Context } from '../state/context.js';
import { groupOf } from '../state/groups.js';
import { hardestFirst, restartOf, Restarts, type Restart } from './restarts.js';

/** Nodes that are lost together. */
export type Loss = readonly number[];

export interface Stranded {
  readonly restart: Restart;
  /** No node that is left would take it, however much room that had. */
  readonly byRules: boolean;
}

/** Where a loss's workloads would restart. */
export interface Recovery {
  readonly stranded: readonly Stranded[];
  readonly homes: ReadonlyMap<number, readonly Restart[]>;
}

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

export const totalOf = (limit: Limit, restarts: readonly Restart[]) =>
  restarts.reduce((sum, { demand }) => sum + limit.needOf(demand.need), 0);

/** Whether a node would take a workload if it had the room. A resource that it lacks is no matter of room. */
export function admits(restart: Restart, node: number, checks = restart.checks()): boolean {
  return checks.every((check) =>
    check instanceof LimitCheck
      ? check.code !== 'INSUFFICIENT_EXTRA' || check.couldPass(node)
      : check.passes(node),
  );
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
    this.limits = [...hardLimits(context), ...promiseLimits(context)];
    this.restarts = Restarts.of(context);
    const nodes = context.state.readyNodes();
    const memory = this.limits.filter(({ total }) => total === index.memoryMiB);
    const room = used.map((_, node) => Math.min(...memory.map((limit) => freeOf(limit, node))));
    this.nodes = nodes.toSorted((a, b) => room[b]! - room[a]!);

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
    const restarts = loss.flatMap((node) => this.restarts.on(node, keep)).filter(({ tie }) => !tie);
    if (loss.length > 1) restarts.sort(hardestFirst);
    const spread = this.#pack(loss, restarts, this.nodes, true);
    if (spread.stranded.every(({ byRules }) => byRules)) return spread;
    const tight = this.#pack(loss, restarts, this.nodes.toReversed(), false);
    return tight.stranded.length < spread.stranded.length ? tight : spread;
  }

  #pack(loss: Loss, restarts: readonly Restart[], nodes: readonly number[], spreads: boolean) {
    const { state } = this.context;
    const homes = new Map<number, Restart[]>();
    const stranded: Stranded[] = [];
    const { mark } = state;
    for (const { demand } of restarts) if (demand.memberships.length > 0) take(state, demand);
    let next = 0;
    for (const restart of restarts) {
      const checks = restart.checks();
      let home: number | undefined;
      for (let tried = 0; tried < nodes.length && home === undefined; tried++) {
        const at = (next + tried) % nodes.length;
        if (loss.includes(nodes[at]!) || !passesAll(checks, nodes[at]!)) continue;
        home = nodes[at]!;
        if (spreads) next = at + 1;
      }
      if (home !== undefined) {
        put(state, restart.demand, home);
        append(homes, home, restart);
      } else {
        const byRules = !nodes.some(
          (node) => !loss.includes(node) && admits(restart, node, checks),
        );
        stranded.push({ restart, byRules });
      }
    }
    state.undoTo(mark);
    return { stranded, homes };
  }
}
