// Where the workloads of nodes that are lost would restart.
import { append, sumBy } from '../collections/collections.js';
import { SLACK } from '../constraints/check.js';
import { demandAt, nodeOf, put, take } from '../constraints/demand.js';
import { freeOf, LimitCheck, type Limit } from '../constraints/limits.js';
import { hardLimits } from '../constraints/resources.js';
import { promisedOnce, promiseLimits } from '../constraints/safe-limits.js';
import { hasSpread, inPasses } from '../constraints/spread.js';
import type { ClusterState } from '../state/cluster-state.js';
import type { Context } from '../state/context.js';
import { needsHome } from '../state/snapshot-index.js';
import type { State } from '../state/state.js';
import { Packer, type Budget } from './packer.js';
import type { Restart } from './restarts.js';

/** Nodes that are lost together. */
export type Loss = readonly number[];

export interface Stranded {
  readonly restart: Restart;
  /** No node that is left would take it, however much room that had. */
  readonly byRules: boolean;
}

export interface Recovery {
  readonly stranded: readonly Stranded[];
  readonly homes: ReadonlyMap<number, readonly Restart[]>;
}

/** The limits on sums that a restart is held to. */
export const restartLimits = (context: Context) => [
  ...hardLimits(context),
  ...promiseLimits(context),
];

export const totalOf = (limit: Limit, restarts: readonly Restart[]) =>
  sumBy(restarts, ({ demand }) => limit.needOf(demand.need));

/** Whether a node would take a workload if it had the room. A resource that it lacks is no matter of room. */
export function admits(restart: Restart, node: number, checks = restart.checks()): boolean {
  return checks.every((check) =>
    check instanceof LimitCheck
      ? check.code !== 'INSUFFICIENT_EXTRA' || check.couldPass(node)
      : check.passes(node),
  );
}

/** The ready nodes, by the memory that they have left. */
export function roomiestFirst(context: Context): number[] {
  const { state } = context;
  const { memoryMiB } = state.index;
  const limits = restartLimits(context).filter(({ total }) => total === memoryMiB);
  const room = memoryMiB.map((_, node) => Math.min(...limits.map((limit) => freeOf(limit, node))));
  return state.readyNodes().sort((a, b) => room[b]! - room[a]!);
}

/** It fills the tightest nodes first, which keeps the most room whole. */
export function restartPacker(context: Context, roomiest: readonly number[]): Packer {
  return new Packer(context, roomiest.toReversed(), promisedOnce, promiseLimits(context));
}

/** Closes the nodes, and takes what is on them out of its groups, since nothing can stay with or away from it. */
export function lose(state: ClusterState, loss: Loss, restarts: readonly Restart[]): void {
  for (const node of loss) state.close(node);
  const grouped = restarts.filter(({ demand }) => demand.memberships.length > 0);
  if (grouped.length === 0) return;
  for (const { demand } of grouped) take(state, demand);
  for (const node of loss) {
    const idle = state.index.workloadsOn[node]!.filter((position) => {
      const workload = state.snapshot.workloads[position]!;
      const counts = workload.state !== 'finished' && state.nodeOf(position) === node;
      return counts && !needsHome(workload);
    });
    if (idle.length > 0) take(state, demandAt(state, idle));
  }
}

/** Puts each restart in turn on the node that `choose` names, and leaves it there. */
export function restartEach(
  state: State,
  nodes: readonly number[],
  restarts: readonly Restart[],
  choose: (restart: Restart) => number | undefined,
): Recovery {
  const homes = new Map<number, Restart[]>();
  const stranded = new Map<Restart, Stranded>();
  inPasses(
    restarts,
    ({ demand }) => hasSpread(demand),
    (restart) => {
      const home = choose(restart);
      if (home === undefined) {
        const checks = restart.checks();
        const byRules = !nodes.some((node) => state.ready[node] && admits(restart, node, checks));
        stranded.set(restart, { restart, byRules });
        return false;
      }
      stranded.delete(restart);
      put(state, restart.demand, home);
      append(homes, home, restart);
      return true;
    },
  );
  return { stranded: [...stranded.values()], homes };
}

/** Without this, no arrangement can exist, and a search would only spend its budget. */
function hasRoomInSum({ context, nodes }: Packer, restarts: readonly Restart[]): boolean {
  const left = nodes.filter((node) => context.state.ready[node] === 1);
  return restartLimits(context).every(
    (limit) =>
      totalOf(limit, restarts) <= sumBy(left, (node) => Math.max(0, freeOf(limit, node)) + SLACK),
  );
}

/** Packs by first fit, and where that strands any, searches for a better arrangement. It leaves the restarts in place. */
export function packTightly(
  packer: Packer,
  restarts: readonly Restart[],
  budget: Budget,
): Recovery {
  const { context, nodes } = packer;
  const { state } = context;
  const { mark } = state;
  const firstFit = () => restartEach(state, nodes, restarts, ({ demand }) => packer.find(demand));
  const recovery = firstFit();
  if (recovery.stranded.length === 0 || budget.steps <= 0) return recovery;

  state.undoTo(mark);
  const hopeful = restarts.filter(({ demand }) => packer.find(demand) !== undefined);
  const mayImprove =
    restarts.length - hopeful.length < recovery.stranded.length && hasRoomInSum(packer, hopeful);
  const demands = hopeful.map(({ demand }) => demand);
  if (!mayImprove || packer.putAll(demands, budget) !== undefined) return firstFit();
  const homes = new Map(demands.map((demand) => [demand, nodeOf(state, demand)]));
  return restartEach(state, nodes, restarts, ({ demand }) => homes.get(demand));
}
