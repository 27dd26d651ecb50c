/** Strings by key, such as `{ rack: 'r1' }`. */
export type Labels = Readonly<Record<string, string>>;

/** Non-negative numbers by resource name, such as `{ 'nvidia.com/gpu': 1 }`. */
export type Amounts = Readonly<Record<string, number>>;

/** Decides which storages can hold a workload's disks. */
export type WorkloadKind = 'vm' | 'container';

export interface Disk {
  readonly sizeGiB: number;
  /** A storage id. Left out of a request, Berth chooses. */
  readonly storage?: string;
  /** Labels that its storage must have, such as `{ tier: 'ssd' }`. */
  readonly storageSelector?: Labels;
}

/** A disk of an existing workload. */
export interface WorkloadDisk extends Disk {
  /** Unique in its workload, and the same after a move, such as `scsi0`. See `diskIdOf`. */
  readonly id?: string;
  /** What the backend calls its data on its present storage. A move is made only while it is the same. */
  readonly volumeId?: string;
  /** What it takes from its storage. Left out, Berth estimates that from the storage's use. */
  readonly usedGiB?: number;
  /** Why it cannot move to another storage as things stand, such as "snapshots". */
  readonly lock?: string;
}

/** Keeps the workloads that name `group` together or apart. A group belongs to its tenant. */
export interface AffinityRule {
  readonly group: string;
  readonly mode: 'together' | 'apart';
  readonly scope: 'node' | 'zone';
  /** False makes it a preference, dropped when no node would be left. */
  readonly strict: boolean;
  /** For `apart`: it avoids the group's members without being one. */
  readonly outsider?: boolean;
  /** Whose group it is. Left out, the workload's own tenant's; `null` is the group of no tenant. */
  readonly tenant?: string | null;
}

export type TaintEffect = 'NoSchedule' | 'PreferNoSchedule' | 'NoExecute';

/** As in Kubernetes: no key matches every taint, and no effect every effect. */
export interface Toleration {
  readonly key?: string;
  readonly operator: 'Equal' | 'Exists';
  readonly value: string;
  readonly effect?: TaintEffect;
}

/** A test on one node label, as in Kubernetes. */
export interface Requirement {
  readonly key: string;
  readonly operator: 'In' | 'NotIn' | 'Exists' | 'DoesNotExist' | 'Gt' | 'Lt';
  readonly values: readonly string[];
}

/** Matches a node when all of its expressions do. An empty term matches none. */
export interface NodeTerm {
  readonly matchExpressions: readonly Requirement[];
}

/**
 * Spreads the workloads that name `group` over domains: zones, nodes, or the values of a label. It
 * binds a workload when that comes to a node, and never makes one leave. A group belongs to its tenant.
 */
export interface SpreadRule {
  readonly group: string;
  readonly scope: 'node' | 'zone';
  /** A node label whose values are the domains, in place of `scope`. A node without it is refused. */
  readonly topologyKey?: string;
  /** How many more members the workload's domain may have than the emptiest one. */
  readonly maxSkew: number;
  /** How many members a domain may have, in place of `maxSkew`. */
  readonly maxPerDomain?: number;
  /** While there are fewer domains, the emptiest counts as having no member. */
  readonly minDomains?: number;
  /** The nodes that make the domains. Left out, those that the workload selects; empty, all. */
  readonly nodeAffinity?: readonly NodeTerm[];
  /**
   * Left out, a domain counts while it has a ready node whose taints the workload tolerates. As in
   * Kubernetes, with `true` only such nodes and their members count, and with `false` every node does.
   */
  readonly honorTaints?: boolean;
  /** It keeps to the rule without counting as a member. */
  readonly outsider?: boolean;
  /** It counts as a member without keeping to the rule. */
  readonly countedOnly?: boolean;
}

/** Nodes on which a workload could not start, or could not go on running. */
export interface Exclusion {
  readonly nodeIds: readonly string[];
  /** Also every node that matches none of these terms, which decides for nodes that are yet to be bought. */
  readonly outside?: readonly NodeTerm[];
  /** Completes a sentence that starts with the node's name, such as "has no bridge vmbr1". */
  readonly reason: string;
}

/** What a workload asks of its node, apart from CPU, memory and disks. */
export interface Constraints {
  readonly extra: Amounts;
  readonly nodeSelector: Labels;
  /** One term must match, unless there are none. */
  readonly nodeAffinity: readonly NodeTerm[];
  readonly tolerations: readonly Toleration[];
  readonly affinity: readonly AffinityRule[];
}

/** A workload that has no node yet. */
export interface WorkloadSpec extends Constraints {
  readonly name: string;
  readonly kind: WorkloadKind;
  readonly cpuCores: number;
  readonly memoryMiB: number;
  readonly disks: readonly Disk[];
  /** A template's id or name. */
  readonly template?: string;
  /** A linked clone stays on its template's storage. Left out, `full`. */
  readonly clone?: 'full' | 'linked';
  readonly labels: Labels;
  readonly spread?: readonly SpreadRule[];
  /**
   * Such as `tcp/443`, or `tcp/443@10.0.0.1` for one address of the node. Two workloads never share
   * a node when they have the same port, unless each names an address and the two differ.
   */
  readonly hostPorts?: readonly string[];
  /** Where it may not be sent, for reasons that only the backend knows. They never make it leave a node. */
  readonly excluded?: readonly Exclusion[];
  /** Constraints that it has in the backend and that Berth cannot test, such as "pod affinity". */
  readonly unchecked?: readonly string[];
}

/** A workload that waits for a node. */
export interface PendingWorkload extends WorkloadSpec {
  /** Whose affinity groups it is in. */
  readonly tenant?: string;
}

/** `running` and `pending` are live. `stopped` keeps its disks and allocation; `finished`, nothing. */
export type WorkloadState = 'running' | 'pending' | 'stopped' | 'finished';

/** A workload on a node. A `null` figure is unknown. */
export interface Workload extends Omit<WorkloadSpec, 'cpuCores' | 'memoryMiB'> {
  readonly id: string;
  readonly disks: readonly WorkloadDisk[];
  /** Tells it from another that has had its id, where the backend can. */
  readonly uid?: string;
  readonly nodeId: string;
  readonly state: WorkloadState;
  readonly tenant?: string;
  readonly cpuCores: number | null;
  readonly memoryMiB: number | null;
  /** 0 unless it is running. */
  readonly usedCpuCores: number | null;
  readonly usedMemoryMiB: number | null;
  /** What it usually uses in each of the day's 24 hours, in UTC. Only a schedule's rounds know this. */
  readonly usualUse?: {
    readonly cpuCores: readonly number[];
    readonly memoryMiB: readonly number[];
  };
  /** Runs on every node, so it needs no new home when its node goes. */
  readonly system: boolean;
  /** Told to stop for good. It takes its room until it has, and needs no new home. */
  readonly stopping: boolean;
  /** Never moved. */
  readonly pinned: boolean;
  /** The only nodes that it may be on. A rebalance moves it off any other. Left out, any. */
  readonly allowedNodeIds?: readonly string[];
  /** Why it cannot move as things stand, such as "backup" or "PCI passthrough". */
  readonly lock?: string;
  /** Its `lock` only keeps it on its node, so its disks may still move to other storages. */
  readonly disksMayMove?: boolean;
  /** The backend's own balancer that manages it. A rebalance leaves it alone. */
  readonly balancedBy?: string;
  /** Its virtual CPU is the same on every node, so it can move live between CPU models. */
  readonly portableCpu: boolean;
  /**
   * The nodes that keep a replica of all its local disks. It moves only to these, and such a move
   * needs neither room for the disks nor `migration.localDisks`.
   */
  readonly replicaNodeIds?: readonly string[];
  /** Its host may hold more memory for it than `usedMemoryMiB`, so a move needs room for its size. */
  readonly underreportsMemory?: boolean;
}
