import { groupBy } from '@berth/connector-kit';
import { compareIds, type NodeInput, type PoolInput, type WorkloadInput } from '@berth/sdk';
import type { PodObject } from '../api/objects.js';
import { coverageOf, lastingRefusalBy, refusalBy, shareOut, type Budgets } from './budgets.js';
import { networkClaims, type Storage } from './claims.js';
import { lockOf } from './protection.js';

/** A pod that would need another node if its own were removed. */
export interface BoundPod {
  readonly pod: PodObject;
  readonly workload: WorkloadInput;
}

export interface LockContext {
  readonly nodes: readonly NodeInput[];
  readonly pools: readonly PoolInput[];
  readonly budgets: Budgets;
  readonly storage: Storage;
  /** The nodes that Berth has cordoned to drain them. Undefined where the client drains. */
  readonly draining?: ReadonlySet<string>;
  /** Milliseconds since the epoch. */
  readonly now: number;
}

function poolsAtMinimum({ nodes, pools }: LockContext): Set<string | undefined> {
  const readyIn = (id: string) =>
    nodes.filter(({ poolId, status }) => poolId === id && status === 'ready').length;
  return new Set(
    pools.filter(({ id, minNodes = 1 }) => readyIn(id) <= minNodes).map(({ id }) => id),
  );
}

/** The nodes that could go, the likeliest first: one that is cordoned, and then the emptiest. */
function candidates(
  context: LockContext,
  bound: readonly BoundPod[],
  locks: ReadonlyMap<PodObject, string>,
): PodObject[][] {
  const { nodes } = context;
  const atMinimum = poolsAtMinimum(context);
  const byNode = groupBy(bound, ({ workload }) => workload.nodeId);
  return nodes
    .map((node) => {
      const own = byNode.get(node.id) ?? [];
      const shareOf = (size: 'cpuCores' | 'memoryMiB') =>
        own.reduce((total, { workload }) => total + (workload[size] ?? 0), 0) / (node[size] ?? 1);
      const isKept =
        node.protected || own.some(({ pod, workload }) => locks.has(pod) || workload.pinned);
      const isDoubtful =
        node.status === 'offline' ||
        node.status === 'joining' ||
        (node.status === 'ready' && atMinimum.has(node.poolId)) ||
        own.some(({ workload }) => workload.unchecked);
      const rank = isDoubtful ? 2 : Number(node.status === 'ready');
      const load = Math.max(shareOf('cpuCores'), shareOf('memoryMiB'));
      return { id: node.id, own, isKept, rank, load };
    })
    .filter(({ isKept }) => !isKept)
    .sort((a, b) => a.rank - b.rank || a.load - b.load || compareIds(a.id, b.id))
    .map(({ own }) => own.map(({ pod }) => pod));
}

/** Why each pod keeps its node from a scale-in. */
export function locksOf(
  bound: readonly BoundPod[],
  context: LockContext,
): ReadonlyMap<PodObject, string> {
  const { budgets, draining, now } = context;
  const pods = bound.map(({ pod }) => pod);
  const claims = networkClaims(context.storage);
  if ('unreadable' in budgets) {
    const unknown = `a PodDisruptionBudget may cover it, and ${budgets.unreadable}`;
    // A plan quotes only one pod's lock, so every lock names the missing right.
    const reasonsOf = (pod: PodObject) => [lockOf(pod, true, claims, now), unknown].filter(Boolean);
    return new Map(pods.map((pod) => [pod, reasonsOf(pod).join('; ')]));
  }
  const coverage = coverageOf(budgets, pods);
  const locks = new Map<PodObject, string>();
  for (const pod of pods) {
    // The drain of another node of the plan may have used the budget up for the moment.
    const refusal = draining?.has(pod.spec.nodeName!) ? lastingRefusalBy : refusalBy;
    const lock = lockOf(pod, coverage.has(pod), claims, now) ?? refusal(coverage.get(pod) ?? []);
    if (lock) locks.set(pod, lock);
  }
  if (draining) return locks;
  return new Map([...locks, ...shareOut(candidates(context, bound, locks), coverage)]);
}
