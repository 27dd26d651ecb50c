import type { AffinityRule, Amounts } from '@berth/sdk';

export type EndStatus = 'SUCCEEDED' | 'FAILED' | 'CANCELLED';
export type ActionStatus = 'PLANNED' | 'QUEUED' | 'RUNNING' | 'AWAITING_CLIENT' | EndStatus;

/** What a workload takes on the node that it moves to. */
export interface Cargo {
  readonly usedCpuCores: number;
  readonly usedMemoryMiB: number;
  readonly allocatedCpuCores: number;
  readonly allocatedMemoryMiB: number;
  readonly extra: Amounts;
  /** Local ones only: shared disks stay where they are. */
  readonly disks: readonly { readonly storageId: string; readonly sizeGiB: number }[];
  readonly tenant: string | null;
  readonly affinity: readonly AffinityRule[];
}

/** One migration of a plan. Partners share a `step`. */
export interface PlannedMove {
  readonly id: string;
  readonly step: number;
  readonly workloadId: string;
  readonly fromNodeId: string;
  readonly toNodeId: string;
}

/** A migration from `execute` until a snapshot shows how it ended. */
export interface Move extends PlannedMove {
  readonly decisionId: string;
  /** A schedule started it, so a pause or the end of its window stops it. */
  readonly automatic: boolean;
  /** What the snapshot shows, and what Berth remembers on top. */
  readonly cargo: readonly Cargo[];
  readonly status: Exclude<ActionStatus, 'PLANNED'>;
  readonly endedAt: number | null;
  /** When Berth stops waiting for the client's report. */
  readonly reportBy?: number;
  /** Why it must not be requested, or requested again: it was cancelled while it ran. */
  readonly withdrawn?: string;
}

interface About<Type extends string> {
  readonly type: `action.${Type}`;
  readonly actionId: string;
}

export interface ActionEnded extends About<'ended'> {
  readonly status: EndStatus;
  readonly reason: string | null;
  readonly endedAt: number;
  /** The workload is, or may be, somewhere that no snapshot has shown yet. */
  readonly staysCharged: boolean;
}

export type ActionEvent =
  | (About<'queued'> & {
      readonly move: Move;
      /** Why it is back in the queue. */
      readonly reason?: string;
    })
  | (About<'started'> & {
      readonly status: 'RUNNING' | 'AWAITING_CLIENT';
      readonly cargo: readonly Cargo[];
      readonly reportBy?: number;
    })
  | (About<'withdrawn'> & { readonly reason: string })
  | ActionEnded
  | About<'observed'>;

export function hasEnded(status: ActionStatus): status is EndStatus {
  return status === 'SUCCEEDED' || status === 'FAILED' || status === 'CANCELLED';
}

/** The move as `event` leaves it in the ledger, or undefined once it charges nothing. */
export function evolveMove(before: Move | undefined, event: ActionEvent): Move | undefined {
  switch (event.type) {
    case 'action.queued':
      return event.move;
    case 'action.started':
      return (
        before && { ...before, status: event.status, cargo: event.cargo, reportBy: event.reportBy }
      );
    case 'action.withdrawn':
      return before && { ...before, withdrawn: event.reason };
    case 'action.ended': {
      const { status, endedAt, staysCharged } = event;
      return before && staysCharged ? { ...before, status, endedAt } : undefined;
    }
    case 'action.observed':
      return undefined;
  }
}
