// What a run leaves for the checks. It is plain data, so that a failed run can be saved.
import type { ScaleCall } from '@berth/connector-cce/test-server';
import type { TestServer } from '@berth/connector-proxmox/test-server';

/** The part of a decision that never changes. Each kind has one of the lists. */
export interface Answer {
  readonly id: string;
  readonly kind: string;
  readonly outcome: string;
  readonly createdAt: string;
  readonly placements?: readonly { nodeId: string; reservation: { id: string } }[];
  readonly migrations?: readonly unknown[];
  readonly diskMoves?: readonly unknown[];
  readonly services?: readonly unknown[];
  readonly orders?: readonly unknown[];
}

export interface StoredDecision {
  readonly answer: Answer | null;
  readonly replay: { readonly identical: boolean | null } | null;
}

/** The room that a client was promised, `from` the answer `until` it first asked to release it. */
export interface Hold {
  readonly id: string;
  readonly nodeId: string;
  readonly memoryMiB: number;
  readonly from: number;
  until?: number;
  workloadId: string | null;
}

export interface Guest {
  readonly vmid: number;
  readonly node: string;
  readonly memoryMiB: number;
}

/** A move that the backend began, with when it was first seen. */
export interface Move {
  readonly vmid: number;
  readonly from: string;
  readonly to: string;
  readonly at: number;
}

export const ENDED = new Set(['SUCCEEDED', 'FAILED', 'CANCELLED']);

export interface ActionRow {
  readonly id: string;
  readonly decisionId: string;
  readonly kind: string;
  readonly status: string;
  /** Each kind has only its own. */
  readonly details: {
    workloadId: string;
    fromNodeId: string;
    toNodeId: string;
    fromStorageId: string;
    toStorageId: string;
    nodeId: string;
    poolId: string;
    count: number;
  };
}

export interface FaultTally {
  readonly name: string;
  /** What `hits` counts. */
  readonly unit: string;
  strikes: number;
  hits: number;
}

export interface RunRecord {
  /** Once for each time that a key was answered. */
  readonly decisions: readonly { key: string; answer: Answer }[];
  readonly stored: Readonly<Record<string, StoredDecision>>;
  readonly keys: readonly { key: string; id: string }[];
  readonly holds: readonly Hold[];
  readonly reservations: readonly { id: string; status: string; workloadId: string | null }[];
  readonly nodeMemoryMiB: number;
  readonly guests: readonly Guest[];
  readonly moves: readonly Move[];
  /** Those that the backend has ended, in their order. */
  readonly diskMoves: readonly { vmid: number; from: string; to: string }[];
  /** At the end, by guest, the storage of each of its volumes. Each began with one. */
  readonly volumes: readonly { vmid: number; storages: readonly string[] }[];
  /** What the backend of the cluster that is serviced has seen. */
  readonly rolling: Pick<TestServer, 'reboots' | 'migrations'>;
  readonly scaleCalls: readonly ScaleCall[];
  readonly executedIds: readonly string[];
  readonly actions: readonly ActionRow[];
  readonly chain: {
    readonly intact: boolean;
    readonly logs: readonly {
      clusterId: string;
      entries: number;
      problems: { message: string }[];
    }[];
  };
  readonly period: { readonly startedAt: number; readonly endedAt: number };
  readonly polling: {
    readonly snapshotTimes: Readonly<Record<string, number[]>>;
    readonly quietPolls: number;
    readonly pollSeconds: number;
  };
  readonly rounds: { readonly begun: number[]; readonly finished: number[] };
  readonly longestNeglectSeconds: number;
  readonly faults: readonly FaultTally[];
  readonly mishaps: readonly string[];
  readonly retries: number;
  readonly lapsedLeases: number;
}
