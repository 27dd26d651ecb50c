import type { Selection } from '../policy/policy.js';
import type { About, ActionStarted, CommonEvent, LiveAction } from './action.js';
import { nodeNameIn, type NamedNode, type NamedWorkload } from '../text/names.js';

/** How far Berth has got with a node. `cordoning` and `requesting` are stored before their calls. */
export type RemovalStage = 'cordoning' | 'cordoned' | 'requesting' | 'draining' | 'drained';

/** Where there is room for a workload whose node is to go. The backend may choose otherwise. */
export type Home = NamedWorkload & NamedNode;

export interface Removal extends LiveAction, NamedNode {
  readonly poolId: string | null;
  /** Tells the node from a later one with its id. */
  readonly createIndex: number;
  readonly wasCordoned: boolean;
  readonly requireFit: boolean;
  /** It is asked again before the drain. A consolidation has none. */
  readonly strategy?: Selection;
  readonly homes: readonly Home[];
  /** Absent while Berth has not touched the node. */
  readonly stage?: RemovalStage;
  readonly stagedAt?: number;
}

export type RemovalEvent =
  | (About<'action.queued'> & { readonly removal: Removal })
  | (ActionStarted & Pick<Removal, 'homes'>)
  | (About<'removal.staged'> & {
      readonly stage: RemovalStage;
      readonly stagedAt: number;
      readonly homes?: readonly Home[];
    });

/** The node takes no work and is no capacity. After a failure or a cancel, it is both again. */
export function isLeaving({ status }: Removal): boolean {
  return status !== 'FAILED' && status !== 'CANCELLED';
}

/** Gives a node that was reported terminated the status that its backend shows. */
export function releaseNode(removal: Removal): CommonEvent[] {
  const { id: actionId, followUp } = removal;
  const note = `The record of ${nodeNameIn(removal)} is kept: the node is back.`;
  return [
    ...(followUp ? [{ type: 'action.followedUp', actionId, note } as const] : []),
    { type: 'action.observed', actionId },
  ];
}
