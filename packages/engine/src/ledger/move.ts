import type { Amounts, Measure, StorageMapping } from '@berth/sdk';
import type { Usage } from '../policy/policy.js';
import {
  evolveAction,
  type About,
  type ActionStarted,
  type CommonEvent,
  type LiveAction,
} from './action.js';
import type { GroupRule } from './group-rule.js';
import type { NamedWorkload } from '../text/names.js';

/** What a workload takes on the node that it moves to, as the log stores it. */
export interface StoredCharge {
  readonly usedCpuCores: number;
  readonly usedMemoryMiB: number;
  readonly allocatedCpuCores: number;
  readonly allocatedMemoryMiB: number;
  readonly promisedMemoryMiB?: number;
  readonly extra: Amounts;
  /** Local ones only: shared disks stay where they are. */
  readonly disks: readonly { readonly storageId: string; readonly sizeGiB: number }[];
  readonly tenant: string | null;
  readonly affinity: readonly GroupRule[];
}

/** What a move is for, which decides the limits that it is held to. */
export type Purpose = 'balance' | 'mend' | 'evacuate' | 'scaleIn';

/** What a balancing move is meant to lower: an imbalance, or the highest loads. */
export type Goal = (Measure | { readonly objective: 'peak' }) & { readonly usage: Usage };

/** One migration of a plan. Partners share a `step`. */
export interface PlannedMove extends NamedWorkload {
  readonly step: number;
  readonly fromNodeId: string;
  readonly toNodeId: string;
  readonly toNodeName?: string;
  /** Left out where a limit had to give way. The move is then held to the hard constraints alone. */
  readonly purpose?: Purpose;
  /** Given when its step lowered this figure as it was planned. */
  readonly lowers?: Goal;
  /** It is made only for the sake of later steps, so it is cancelled when they all are. */
  readonly prepares?: boolean;
  /** Given when local disks go to a storage of another id. */
  readonly storageMap?: readonly StorageMapping[];
}

/** One disk's way to another storage. */
export interface DiskRoute extends StorageMapping {
  readonly diskId: string;
  readonly volumeId?: string;
  readonly sizeGiB: number;
  /** The share of the target that it may fill. */
  readonly limit: number;
  /** The request named the target, so it need not be like the source. */
  readonly isNamed?: boolean;
}

export interface Move extends PlannedMove, LiveAction {
  /** It is not the first of its partners. Once that one has left, no limit may keep this one behind. */
  readonly follows?: boolean;
  /** The charge for what the snapshot shows, and one for what Berth remembers on top. */
  readonly cargo: readonly StoredCharge[];
  /** The workload was running when the move started. */
  readonly wasRunning?: boolean;
  /** How many moves of its plan have failed. */
  readonly planFailures?: number;
  /** The maintenance whose step planned it. */
  readonly maintenanceId?: string;
  /** Given when only this disk moves. The workload then stays where it is, so both node ids are the same. */
  readonly disk?: DiskRoute;
}

export const kindOfMove = ({ disk }: Move) => (disk ? 'DISK_MOVE' : 'MIGRATION');

/** A halt cancelled it after it had been offered, so the client may be carrying it out all the same. */
export function isTakenBack({ status, reportBy }: Move): boolean {
  return status === 'CANCELLED' && reportBy !== undefined;
}

export type MoveEvent =
  | (About<'action.queued'> & {
      readonly move: Move;
      /** Why it is back in the queue. */
      readonly reason?: string;
    })
  | (ActionStarted & Pick<Move, 'cargo' | 'wasRunning'>);

export function evolveMove(
  before: Move,
  event: CommonEvent & Partial<Pick<Move, 'cargo' | 'wasRunning'>>,
) {
  const { cargo = before.cargo, wasRunning } = event;
  return evolveAction({ ...before, cargo, ...(wasRunning !== undefined && { wasRunning }) }, event);
}
