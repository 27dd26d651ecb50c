// Finds a node for each workload of the nodes that are lost.
import { SLACK } from '../fit/check.js';
import { ceilingLimits, memoryLimit, type Limit } from '../fit/limits.js';
import { promiseLimits } from '../fit/safe-limits.js';
import { breaks, Company } from '../homes/company.js';
import type { Context } from '../context.js';
import type { Restart } from './restarts.js';

export interface Stranded {
  readonly restart: Restart;
  /** No node that is left would take it, however much room that had. */
  readonly byRules: boolean;
}

export interface Packing {
  readonly stranded: readonly Stranded[];
  /** By node, the workloads that restart there. */
  readonly homes: ReadonlyMap<number, readonly Restart[]>;
}

type Size = 'usedMemoryMiB' | 'memoryMiB' | 'cpuCores';

/** A limit that restarted workloads are held to, and which of their figures it counts. */
export interface RestartLimit {
  readonly limit: Limit;
  readonly size: Size;
}

/** `need` is that of a workload that is to be added, for messages and counts. */
export function restartLimits(context: Context, need: Record<Size, number>): RestartLimit[] {
  return [
    { limit: memoryLimit(context, need.usedMemoryMiB), size: 'usedMemoryMiB' },
    ...[...promiseLimits(context, need.memoryMiB), ...ceilingLimits(context, need)].map(
      (limit): RestartLimit => ({
        limit,
        size: limit.code === 'CPU_CEILING' ? 'cpuCores' : 'memoryMiB',
      }),
    ),
  ];
}

export function totalOf(restarts: readonly Restart[], size: Size): number {
  let total = 0;
  for (const restart of restarts) total += restart[size];
  return total;
}

const NOBODY: readonly Restart[] = [];

/** Packs on the state as it is at each call. */
export class Packer {
  constructor(
    private readonly context: Context,
    private readonly limits: readonly RestartLimit[],
    /** Roomiest first. */
    private readonly nodes: readonly number[],
  ) {}

  /** Whether a node has room for all of `restarts`. */
  holds(node: number, restarts: readonly Restart[]): boolean {
    const { index, load, snapshot } = this.context.state;
    for (const { limit, size } of this.limits) {
      const need = totalOf(restarts, size);
      if (need > 0 && need > limit.free(node) + SLACK) return false;
    }
    const { maxWorkloads } = snapshot.nodes[node]!;
    const count = () => index.residents.count[node]! + load.arrivalsOn(node) + restarts.length;
    if (maxWorkloads !== undefined && count() > maxWorkloads) return false;
    for (const { extra } of restarts) {
      for (const resource in extra) {
        const need = restarts.reduce((sum, other) => sum + (other.extra[resource] ?? 0), 0);
        const total = index.extraCapacity(resource)?.[node] ?? 0;
        if (need > 0 && need > total - (load.extra(resource)?.values[node] ?? 0) + SLACK)
          return false;
      }
    }
    return true;
  }

  /** Whether a node could take a workload if it were empty, its groups aside. */
  admits(restart: Restart, node: number): boolean {
    const { state, policy } = this.context;
    const { index } = state;
    if (restart.cpuCores > index.cpuCores[node]! - policy.hostReserve.cpuCores + SLACK)
      return false;
    for (const resource in restart.extra)
      if (restart.extra[resource]! > (index.extraCapacity(resource)?.[node] ?? 0) + SLACK)
        return false;
    return restart.allows(node);
  }

  /**
   * Spreading comes first, because it leaves most nodes room for a change. If that strands a
   * workload, filling the tightest nodes first may not.
   */
  pack(lost: ReadonlyMap<number, readonly Restart[]>, restarts: readonly Restart[]): Packing {
    const spread = this.#pack(lost, restarts, this.nodes, true);
    if (spread.stranded.every(({ byRules }) => byRules)) return spread;
    const tight = this.#pack(lost, restarts, this.nodes.toReversed(), false);
    return tight.stranded.length < spread.stranded.length ? tight : spread;
  }

  #pack(
    lost: ReadonlyMap<number, readonly Restart[]>,
    restarts: readonly Restart[],
    nodes: readonly number[],
    spreads: boolean,
  ): Packing {
    const { state } = this.context;
    const sites = state.snapshot.nodes;
    const company = new Company(state);
    for (const [node, theirs] of lost)
      for (const { memberships } of theirs) company.add(memberships, sites[node]!, -1);

    const homes = new Map<number, readonly Restart[]>();
    const stranded: Stranded[] = [];
    let next = 0;
    for (const [turn, restart] of restarts.entries()) {
      const bonds = company.bondsOf(restart.memberships);
      const followers = followersOf(restart, restarts, turn);
      let [byRules, isHomed] = [true, false];
      for (let tried = 0; tried < nodes.length && !isHomed; tried++) {
        const at = (next + tried) % nodes.length;
        const node = nodes[at]!;
        if (lost.has(node)) continue;
        const guests = [...(homes.get(node) ?? NOBODY), restart];
        const hasRoom = this.holds(node, followers.length > 0 ? [...guests, ...followers] : guests);
        if (!hasRoom && !byRules) continue;
        if (!this.admits(restart, node) || bonds.some((bond) => breaks(bond, sites[node]!)))
          continue;
        byRules = false;
        if (!hasRoom || !followers.every((other) => this.admits(other, node))) continue;
        homes.set(node, guests);
        company.add(restart.memberships, sites[node]!, 1);
        if (spreads) next = at + 1;
        isHomed = true;
      }
      if (!isHomed) stranded.push({ restart, byRules });
    }
    return { stranded, homes };
  }
}

/** The later workloads that will have to join this one on its node. */
function followersOf(restart: Restart, restarts: readonly Restart[], turn: number) {
  if (restart.memberships.length === 0) return NOBODY;
  return restarts
    .slice(turn + 1)
    .filter((other) =>
      other.memberships.some((theirs) =>
        restart.memberships.some(
          (ours) =>
            ours.tenant === theirs.tenant &&
            ours.rule.group === theirs.rule.group &&
            [ours.rule, theirs.rule].some(
              ({ strict, mode, scope }) => strict && mode === 'together' && scope === 'node',
            ),
        ),
      ),
    );
}
