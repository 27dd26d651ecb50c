export interface TestNode {
  readonly name: string;
  /** Default dc1. */
  datacenter?: string;
  nodeClass?: string;
  /** Default `default`. */
  nodePool?: string;
  /** Default 4,000 and 8,192. They include what is reserved. */
  cpuMhz?: number;
  memoryMiB?: number;
  reservedCpuMhz?: number;
  reservedMemoryMiB?: number;
  status?: 'initializing' | 'ready' | 'down' | 'disconnected';
  eligible?: boolean;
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
  Required<Pick<TestJob, 'namespace' | 'type' | 'cpuMhz' | 'memoryMiB' | 'nodePool'>>;

export interface TestAllocation {
  readonly id: string;
  readonly name: string;
  readonly job: LiveJob;
  readonly node: LiveNode;
  readonly createIndex: number;
  desired: 'run' | 'stop' | 'evict';
  status: 'pending' | 'running' | 'unknown' | 'complete' | 'failed' | 'lost';
  modifiedAt: number;
  /** When it next starts or stops. */
  dueAt?: number;
  evicted?: boolean;
  next?: string;
}

export const isLive = ({ status }: TestAllocation) =>
  status === 'pending' || status === 'running' || status === 'unknown';
