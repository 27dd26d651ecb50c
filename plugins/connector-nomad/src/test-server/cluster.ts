import type { Labels } from '@berth/sdk';

export const NODE_DEFAULTS = {
  datacenter: 'dc1',
  nodeClass: '',
  nodePool: 'default',
  /** This and the memory include what is reserved. */
  cpuMhz: 4000,
  memoryMiB: 8192,
  reservedCpuMhz: 0,
  reservedMemoryMiB: 0,
  status: 'ready' as 'initializing' | 'ready' | 'down' | 'disconnected',
  eligible: true,
  diskMiB: 100_000,
  /** 0 is no limit. */
  maxAllocs: 0,
  drivers: ['docker'] as readonly string[],
  attributes: { 'kernel.name': 'linux', 'nomad.version': '1.11.3' } as Labels,
  meta: {} as Labels,
  hostVolumes: {} as Readonly<Record<string, { readonly ReadOnly: boolean; readonly ID?: string }>>,
  /** As in "22,8000-8010". */
  reservedPorts: '',
};

export interface TestNode extends Partial<typeof NODE_DEFAULTS> {
  readonly name: string;
}

export interface TestHook {
  readonly hook: 'prestart' | 'poststart' | 'poststop';
  readonly sidecar?: boolean;
  readonly cpuMhz: number;
  readonly memoryMiB: number;
}

/** A job of one task group, named `main`. */
export interface TestJob {
  readonly id: string;
  /** Node names, one for each allocation. */
  readonly on: readonly string[];
  readonly namespace?: string;
  readonly type?: 'service' | 'batch' | 'system' | 'sysbatch';
  /** Default 500 and 512. */
  readonly cpuMhz?: number;
  readonly memoryMiB?: number;
  /** Tasks beside the main one. */
  readonly hooks?: readonly TestHook[];
  /** Default 300. */
  readonly diskMiB?: number;
  readonly staticPorts?: readonly number[];
  /** Further allocations, which wait in a blocked evaluation until a node has room. */
  readonly waiting?: number;
  /** Fields of that evaluation. */
  readonly evaluation?: Readonly<Record<string, unknown>>;
  /** How many allocations it wants. Default: those of `on` and `waiting`. */
  count?: number;
  /** How many of them a drain may take down at once. Default 1. */
  readonly maxParallel?: number;
  /** Its replacements fail as they start. */
  readonly failsElsewhere?: boolean;
  /** Default: that of its first node. */
  readonly nodePool?: string;
  version?: number;
  /** How long its tasks take to start elsewhere, and to stop. Default: the server's `stepMs`. */
  readonly startMs?: number;
  readonly stopMs?: number;
  /** A batch job ends by itself this long into its node's drain. Left out, it goes on running. */
  readonly endsInDrainMs?: number;
  /** Fields of Nomad's job, and of its group. They are served, but play no part in scheduling. */
  spec?: Readonly<Record<string, unknown>>;
  groupSpec?: Readonly<Record<string, unknown>>;
}

export interface TestCluster {
  /** In the order in which they registered. */
  readonly nodes: readonly TestNode[];
  readonly jobs?: readonly TestJob[];
}

export interface DrainSpec {
  /** In nanoseconds: 0 is none, and less is "now". */
  readonly Deadline?: number;
  readonly IgnoreSystemJobs?: boolean;
}

export interface LiveNode extends Required<TestNode> {
  readonly id: string;
  readonly createIndex: number;
  readonly joinedAt: number;
  statusUpdatedAt: number;
  modifyIndex: number;
  drain?: DrainSpec & { readonly forceAt: number };
  lastDrain?: {
    status: 'draining' | 'complete' | 'canceled';
    meta?: Readonly<Record<string, string>>;
    readonly startedAt: number;
  };
  readonly events: string[];
}

export type LiveJob = TestJob &
  Required<Pick<TestJob, 'namespace' | 'type' | 'cpuMhz' | 'memoryMiB' | 'nodePool' | 'count'>>;

export interface TestAllocation {
  readonly id: string;
  readonly name: string;
  readonly job: LiveJob;
  readonly node: LiveNode;
  readonly createIndex: number;
  /** Default: its job's. */
  version?: number;
  desired: 'run' | 'stop' | 'evict';
  status: 'pending' | 'running' | 'unknown' | 'complete' | 'failed' | 'lost';
  modifiedAt: number;
  /** When it next starts or stops. */
  dueAt?: number;
  evicted?: boolean;
}

export type Unplaced = Pick<TestAllocation, 'job' | 'name'>;

export const isLive = ({ status }: TestAllocation) =>
  status === 'pending' || status === 'running' || status === 'unknown';

export const isHealthy = ({ desired, status }: TestAllocation) =>
  desired === 'run' && status === 'running';
