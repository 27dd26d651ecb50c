import type { Selection } from '../policy/policy.js';
import type { About, ActionStarted, CommonEvent, LiveAction } from './action.js';
import { nodeNameIn, type NamedNode, type NamedWorkload } from '../text/names.js';

/** How far Berth has got with a node. `cordoning`, `requesting` and `terminating` are stored before their calls. */
export type RemovalStage =
  'cordoning' | 'cordoned' | 'requesting' | 'draining' | 'drained' | 'terminating' | 'deleting';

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
  /** While it is `terminating`, this is when the last request was sent. */
  readonly stagedAt?: number;
  /** The terminator's, stored before the backend is asked to delete the machine. */
  readonly ticket?: string;
  /** Why the termination was given up. The node is put back once no request can still arrive. */
  readonly refused?: string;
}

export type RemovalEvent =
  | (About<'action.queued'> & { readonly removal: Removal })
  | (ActionStarted & Pick<Removal, 'homes'>)
  | (About<'removal.staged'> & {
      readonly stage: RemovalStage;
      readonly stagedAt: number;
      readonly homes?: readonly Home[];
      readonly ticket?: string;
      readonly refused?: string;
    });

/** The node takes no work and is no capacity. After a failure or a cancel, it is both again. */
export function isLeaving({ status }: Removal): boolean {
  return status !== 'FAILED' && status !== 'CANCELLED';
}

/** The backend may have been asked to delete its machine, so only the runner can tell whether the node stays. */
export function isTerminating({ stage }: Removal): boolean {
  return stage === 'terminating' || stage === 'deleting';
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
