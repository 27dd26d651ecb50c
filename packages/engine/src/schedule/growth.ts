// What a schedule that shrinks keeps in mind, so that it and the cluster's growth never chase each other.
import { sumBy } from '../collections/collections.js';
import { hardChecks } from '../constraints/constraints.js';
import { couldFit } from '../constraints/limits.js';
import { hasEnded } from '../ledger/action.js';
import { demandFor } from '../plan/set-aside.js';
import type { Plan } from '../plan/steps.js';
import { sizeOf } from '../questions/consolidate/prices.js';
import type { Context } from '../state/context.js';
import { HOUR_MS } from '../state/smoothing.js';
import { needsHome } from '../state/snapshot-index.js';
import { DAY_MS } from '../text/time.js';

/** Work that has grown by less than this is no cause for a new node. */
const SAME_WORK = 0.02;
/** Work that has changed by this much may well pack in another way. */
const OTHER_WORK = 0.1;
/** With more kinds of pending workload than this, any pool is taken to be of use to one of them. */
const MAX_KINDS = 200;

/** The last plan that the schedule has started. */
interface Shrinking {
  readonly work: number;
  /** How many nodes it was to leave. */
  readonly nodes: number;
  readonly poolIds: readonly (string | null)[];
  readonly startedAt: number;
  /** When nodes were last seen coming or going. */
  readonly busyAt: number;
}

/** A pool that had to grow again after a plan, although the work had not. */
interface Setback {
  readonly poolId: string | null;
  readonly work: number;
  readonly at: number;
  /** How long the pool is left alone. It doubles each time. */
  readonly days: number;
}

/** It is plain JSON, and is carried from round to round. */
export interface Growth {
  readonly nodeIds: readonly string[];
  readonly grewAt?: number;
  /** One pending workload of each kind, by name, and since when. */
  readonly waiting: readonly (readonly [string, number])[];
  readonly shrinking?: Shrinking;
  readonly setbacks: readonly Setback[];
}

/** The size of all the work, placed or not. */
function workOf({ state: { snapshot } }: Context): number {
  return sumBy(snapshot.workloads.filter(needsHome), sizeOf) + sumBy(snapshot.pending, sizeOf);
}

function stayingNodes({ state }: Context): number {
  return sumBy(state.snapshot.nodes.entries(), ([node, { status }]) =>
    Number(status !== 'offline' && !state.isLeaving(node)),
  );
}

/** Nodes are coming or going, in one pool or in any. */
export function isChanging({ state: { ledger } }: Context, poolId?: string): boolean {
  return [...ledger.removals.values(), ...ledger.orders.values()].some(
    (action) => action.poolId === (poolId ?? action.poolId) && !hasEnded(action.status),
  );
}

function waitingOf({ state, now }: Context, before: Growth['waiting'] = []): Growth['waiting'] {
  const since = new Map(before);
  const kinds = new Map<string, [string, number]>();
  for (const { name, labels: _, ...asked } of state.snapshot.pending) {
    const kind = JSON.stringify(asked);
    if (!kinds.has(kind) || since.has(name)) kinds.set(kind, [name, since.get(name) ?? now]);
    if (kinds.size > MAX_KINDS) break;
  }
  return [...kinds.values()];
}

/** Brings what the last round knew up to date. */
export function watchGrowth(context: Context, before: Growth | undefined): Growth {
  const { state, now } = context;
  const nodeIds = state.snapshot.nodes.map(({ id }) => id);
  const known = new Set(before?.nodeIds ?? nodeIds);
  const grewAt = nodeIds.every((id) => known.has(id)) ? before?.grewAt : now;
  const work = workOf(context);
  const setbacks = (before?.setbacks ?? []).filter(
    (setback) => Math.abs(work - setback.work) <= OTHER_WORK * setback.work,
  );
  const growth = { nodeIds, grewAt, waiting: waitingOf(context, before?.waiting), setbacks };

  const shrinking = before?.shrinking;
  if (!shrinking || work > shrinking.work * (1 + SAME_WORK)) return growth;
  if (isChanging(context)) return { ...growth, shrinking: { ...shrinking, busyAt: now } };
  const isUndone = (grewAt ?? 0) > shrinking.startedAt && stayingNodes(context) > shrinking.nodes;
  if (!isUndone) return now < shrinking.busyAt + HOUR_MS ? { ...growth, shrinking } : growth;
  const renewed = shrinking.poolIds.map((poolId) => {
    const last = setbacks.find((setback) => setback.poolId === poolId);
    return { poolId, work, at: now, days: last ? 2 * last.days : 1 };
  });
  const others = setbacks.filter(({ poolId }) => !shrinking.poolIds.includes(poolId));
  return { ...growth, setbacks: [...others, ...renewed] };
}

/** Notes a plan that the schedule is about to start. */
export function withShrinking(context: Context, growth: Growth, plan: Plan): Growth {
  const { removals = [], orders = [] } = plan;
  const shrinking = {
    work: workOf(context),
    nodes: stayingNodes(context) - removals.length + sumBy(orders, ({ count }) => count),
    poolIds: [...new Set(removals.map(({ poolId }) => poolId))],
    startedAt: context.now,
    busyAt: context.now,
  };
  return { ...growth, shrinking };
}

/** By pool, a pending workload that one of its nodes would take if it were empty. One that has waited an hour is stuck for another reason. */
function awaitedPools(context: Context, { waiting }: Growth): Map<string | null, string> {
  const { state, now } = context;
  const scaling = { ...context, isScaling: true };
  const recent = new Set(waiting.flatMap(([name, since]) => (now < since + HOUR_MS ? name : [])));
  const awaited = new Map<string | null, string>();
  for (const workload of state.snapshot.pending.filter(({ name }) => recent.has(name))) {
    const checks = waiting.length > MAX_KINDS ? [] : hardChecks(scaling, demandFor(workload));
    for (const node of state.readyNodes()) {
      const { poolId = null } = state.snapshot.nodes[node]!;
      if (!awaited.has(poolId) && couldFit(checks, node)) awaited.set(poolId, workload.name);
    }
  }
  return awaited;
}

/** Gives the reason, as a clause, for which a pool may not shrink now. A node that is empty can go in spite of a setback. */
export function shrinkingTest(context: Context, growth: Growth, quietSeconds: number) {
  const { now } = context;
  const awaited = awaitedPools(context, growth);
  const quietLeft = Math.ceil(((growth.grewAt ?? -Infinity) - now) / 1000 + quietSeconds);
  return (poolId: string | null, isEmpty = false): string | undefined => {
    if (awaited.has(poolId)) return `${awaited.get(poolId)} is pending, and could use the room`;
    if (quietLeft > 0) return `the cluster has just grown, so it waits ${quietLeft} s more`;
    const setback = growth.setbacks.find((one) => one.poolId === poolId);
    const until = setback && !isEmpty ? setback.at + setback.days * DAY_MS : 0;
    return now < until
      ? `the cluster had to grow again after the last plan, so it waits until the work changes, or until ${new Date(until).toISOString()}`
      : undefined;
  };
}
