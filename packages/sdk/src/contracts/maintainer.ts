import type { WorkloadKind } from '../model/workload.js';

/** A node that is about to be handed over for service. */
export interface HandOver {
  readonly nodeId: string;
  /** The workloads that the operator lets stay on it. */
  readonly stayingIds: readonly string[];
}

/** A node that has been serviced, as it answers now. */
export interface NodeRecovery {
  /** It tells Berth whether the node has restarted since it was handed over. */
  readonly uptimeSeconds?: number;
  /** Why it cannot take work yet, such as "its storage nfs is not active". */
  readonly problem?: string;
}

export interface PowerOrder {
  readonly workloadId: string;
  readonly kind: WorkloadKind;
  readonly nodeId: string;
  /** A workload is stopped by a clean shutdown, and never by force. */
  readonly state: 'running' | 'stopped';
}

/**
 * Helps a maintenance with what a snapshot is too old for. It keeps nothing between calls, and a
 * method that throws is called again later.
 */
export interface Maintainer {
  /** Asks the backend what forbids taking the node down right now. Returns nothing when it may go. */
  obstacle(handOver: HandOver, signal: AbortSignal): Promise<string | undefined>;
  recovery(nodeId: string, signal: AbortSignal): Promise<NodeRecovery>;
  /** Asks for the state, unless the workload has it. Berth sees the result in later snapshots. */
  setPower(
    order: PowerOrder,
    signal: AbortSignal,
  ): Promise<{ readonly refused: string } | undefined>;
}
