// A plan is a list of steps, each with the earlier ones that must succeed first.
import type { Labels } from '@berth/sdk';
import type { Staying } from '../ledger/maintenance.js';
import type { DiskRoute, PlannedMove } from '../ledger/move.js';
import type { FlavorRef } from '../ledger/order.js';
import type { Home } from '../ledger/removal.js';
import type { NamedNode, NamedWorkload } from '../text/names.js';

interface StepFields {
  /** Positions in the plan's list of steps. Left out when it waits for none. */
  readonly after?: readonly number[];
  readonly rationale: string;
}

export interface Migration extends PlannedMove, StepFields {
  readonly workloadName: string;
  readonly fromNodeName?: string;
  /** How much its step lowers the plan's objective. A required move may raise it. */
  readonly gain: number;
  /** What it copies. */
  readonly memoryMiB: number;
  readonly diskGiB: number;
}

export interface DiskMove extends DiskRoute, StepFields, NamedWorkload, NamedNode {}

export interface NodeRemoval extends StepFields, NamedNode {
  readonly poolId: string | null;
  readonly createIndex: number;
  /** The node's, to find its machine by. */
  readonly labels: Labels;
  /** Empty unless fit was required. */
  readonly homes: readonly Home[];
}

export interface NodeOrder extends FlavorRef, StepFields {
  readonly count: number;
  /** What all its nodes cost an hour. Left out when the flavor has no price. */
  readonly cost?: number;
  /** The names of the workloads expected on each new node. */
  readonly packing: readonly (readonly string[])[];
}

/** What the moves of a step should come to. They are planned when its turn comes. */
export interface Expected {
  readonly expectedMoves: number;
  readonly expectedMemoryGiB: number;
  readonly expectedDiskGiB: number;
}

export interface NodeService extends StepFields, NamedNode, Expected {
  /** The node's, to find its machine by. */
  readonly labels: Labels;
  readonly staying: readonly Staying[];
}

/** The last step of a maintenance, which gives work back to the node that was emptied last. */
export interface Levelling extends StepFields, Expected {}

/** The part of any question's answer that can be carried out. */
export interface Plan {
  readonly outcome: string;
  readonly migrations?: readonly Migration[];
  readonly diskMoves?: readonly DiskMove[];
  readonly removals?: readonly NodeRemoval[];
  readonly orders?: readonly NodeOrder[];
  readonly services?: readonly NodeService[];
  readonly levelling?: Levelling;
}

export type Step =
  | { readonly kind: 'MIGRATION'; readonly details: Migration }
  | { readonly kind: 'DISK_MOVE'; readonly details: DiskMove }
  | { readonly kind: 'NODE_REMOVAL'; readonly details: NodeRemoval }
  | { readonly kind: 'NODE_ORDER'; readonly details: NodeOrder }
  | { readonly kind: 'NODE_SERVICE'; readonly details: NodeService }
  | { readonly kind: 'LEVELLING'; readonly details: Levelling };

/** In an order in which they can be run one by one. */
export function stepsOf(plan: Plan): Step[] {
  const {
    migrations = [],
    diskMoves = [],
    removals = [],
    orders = [],
    services = [],
    levelling,
  } = plan;
  return [
    ...orders.map((details) => ({ kind: 'NODE_ORDER', details }) as const),
    ...migrations.map((details) => ({ kind: 'MIGRATION', details }) as const),
    ...diskMoves.map((details) => ({ kind: 'DISK_MOVE', details }) as const),
    ...removals.map((details) => ({ kind: 'NODE_REMOVAL', details }) as const),
    ...services.map((details) => ({ kind: 'NODE_SERVICE', details }) as const),
    ...(levelling ? [{ kind: 'LEVELLING', details: levelling } as const] : []),
  ];
}

/** Why a step can no longer be carried out, as a sentence. */
export interface Stale {
  readonly reason: string;
}

/** A step, by its position in a plan or its action's id. */
export interface Dependent<Key> {
  readonly key: Key;
  readonly after: readonly Key[];
  readonly prepares?: boolean;
}

/** Adds to `stale` the steps that wait for a stale one, and those that only prepare for stale ones. */
export function spreadStaleness<Key>(
  steps: readonly Dependent<Key>[],
  stale: Map<Key, string>,
): void {
  for (const { key, after } of steps) {
    const cause = after.map((earlier) => stale.get(earlier)).find(Boolean);
    if (cause !== undefined && !stale.has(key)) stale.set(key, cause);
  }
  const awaited = new Set<Key>();
  for (const { key, after, prepares } of steps.toReversed()) {
    if (prepares && !awaited.has(key) && !stale.has(key))
      stale.set(key, 'It would only prepare for steps that no longer hold.');
    if (!stale.has(key)) for (const earlier of after) awaited.add(earlier);
  }
}
