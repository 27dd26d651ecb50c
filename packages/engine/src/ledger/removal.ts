import type { Selection } from '../policy/policy.js';
import type { About, CommonEvent, LiveAction } from './action.js';

/** How far Berth has got with a node. `cordoning` and `requesting` are stored before their calls. */
export type RemovalStage = 'cordoning' | 'cordoned' | 'requesting' | 'draining' | 'drained';

/** Where there is room for a workload whose node is to go. The backend may choose otherwise. */
export interface Home {
  readonly workloadId: string;
  readonly nodeId: string;
}

export interface Removal extends LiveAction {
  readonly nodeId: string;
  readonly poolId: string | null;
  /** Tells the node from a later one with its id. */
  readonly createIndex: number;
  readonly wasCordoned: boolean;
  readonly requireFit: boolean;
  /** It is asked again before the drain. */
  readonly strategy: Selection;
  readonly homes: readonly Home[];
  /** Absent while Berth has not touched the node. */
  readonly stage?: RemovalStage;
  readonly stagedAt?: number;
}

export type RemovalEvent =
  | (About<'action.queued'> & { readonly removal: Removal })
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
export function releaseNode({ id: actionId, nodeId, followUp }: Removal): CommonEvent[] {
  const note = `The record of ${nodeId} is kept: the node is back.`;
  return [
    ...(followUp ? [{ type: 'action.followedUp', actionId, note } as const] : []),
    { type: 'action.observed', actionId },
  ];
}
