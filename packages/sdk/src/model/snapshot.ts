import type {
  Amounts,
  Labels,
  PendingWorkload,
  TaintEffect,
  Workload,
  WorkloadKind,
  WorkloadSpec,
} from './workload.js';

/** A `joining` node is new and not usable yet. A scale-out counts it as on its way. */
export type NodeStatus = 'ready' | 'joining' | 'cordoned' | 'draining' | 'offline';

export interface Taint {
  readonly key: string;
  readonly value: string;
  readonly effect: TaintEffect;
}

/** A machine that runs workloads. A `null` figure is unknown, and such a node takes nothing. */
export interface Node {
  readonly id: string;
  /** What people call it, where that is not its id. Several nodes may share a name. */
  readonly name?: string;
  readonly status: NodeStatus;
  /** Why it is not ready, such as "in maintenance". */
  readonly statusReason?: string;
  readonly cpuCores: number | null;
  readonly memoryMiB: number | null;
  /** The whole node's use, the host's own included. */
  readonly usedCpuCores: number | null;
  readonly usedMemoryMiB: number | null;
  readonly extra: Amounts;
  /** How many live workloads it can hold. Only scale-in and scale-out heed it. */
  readonly maxWorkloads?: number;
  /** Host ports that no workload may have here, written as in `hostPorts`. */
  readonly reservedPorts?: readonly string[];
  readonly zone?: string;
  readonly poolId?: string;
  readonly flavorId?: string;
  /** It is not to be taken for one of its pool's flavors, so it has no price. */
  readonly matchesNoFlavor?: boolean;
  /** Larger for nodes that joined later. */
  readonly createIndex: number;
  /** Never removed by a scale-in. */
  readonly protected: boolean;
  /** What would put work back on it once it is empty, and how to stop that, in whole sentences. */
  readonly refillWarning?: string;
  /** Of its hypervisor, such as `9.2.11`. A maintenance moves nothing to a node with an older one. */
  readonly version?: string;
  /** Why it must not be taken down now, such as "the cluster would lose its quorum". */
  readonly mustStayUp?: string;
  readonly labels: Labels;
  readonly taints: readonly Taint[];
}

/** Shared storage is one entry for many nodes. Local storage is one per node; its id may repeat. */
export interface Storage {
  readonly id: string;
  readonly nodeIds: readonly string[];
  readonly shared: boolean;
  readonly totalGiB: number | null;
  readonly usedGiB: number | null;
  /** The kinds of workload whose disks it can hold. */
  readonly accepts: readonly WorkloadKind[];
  readonly labels: Labels;
  /** Its disks take room only as they are written, so a policy may overcommit it. */
  readonly thin: boolean;
  /** For thin storage, the sum of its disks' full sizes. While that is unknown it is not overcommitted. */
  readonly allocatedGiB?: number;
  /** A migration sends a local disk to a local storage of the same group, where the target has none of its id. */
  readonly group?: string;
}

export interface Template {
  readonly id: string;
  /** Copies of one image on several nodes may share a name. */
  readonly name?: string;
  /** The nodes on which a workload can be made from it. */
  readonly nodeIds: readonly string[];
  /** The node that owns it, if one does. A clone onto another needs its first disk on shared storage. */
  readonly sourceNodeId?: string;
  /** The storage of each of its disks, in order. Without it, no linked clone can be made. */
  readonly storageIds?: readonly string[];
}

/** A kind of node that a pool can add, in one zone. Its sizes are what workloads can use. */
export interface Flavor {
  readonly id: string;
  readonly zone?: string;
  /** Larger wins. */
  readonly priority: number;
  readonly cpuCores: number;
  readonly memoryMiB: number;
  readonly extra: Amounts;
  readonly maxWorkloads: number;
  /** Host ports that are taken on each new node, as by its daemons. */
  readonly reservedPorts?: readonly string[];
  readonly maxNodes?: number;
  /** What one node costs an hour, in any one currency. */
  readonly price?: number;
  /** The whole machine, which is what is paid for. Left out, the same as the usable sizes. */
  readonly machine?: { readonly cpuCores: number; readonly memoryMiB: number };
  /** The size that the backend is heading for, where it says. Limits count it. */
  readonly targetNodes?: number;
  /** What its nodes have on top of the pool's. */
  readonly labels: Labels;
  readonly taints: readonly Taint[];
  /** Why it cannot be ordered now, such as "sold out". */
  readonly unavailable?: string;
}

export interface Pool {
  readonly id: string;
  /** Larger wins. */
  readonly priority: number;
  /** Left out of an inventory, 1: a pool loses its last node only where it says 0. */
  readonly minNodes: number;
  readonly maxNodes?: number;
  readonly labels: Labels;
  readonly taints: readonly Taint[];
  readonly flavors: readonly Flavor[];
}

/** A cluster at one moment: a checked inventory, with defaults filled in and lists sorted by id. */
export interface Snapshot {
  readonly nodes: readonly Node[];
  readonly storages: readonly Storage[];
  readonly templates: readonly Template[];
  readonly workloads: readonly Workload[];
  readonly pools: readonly Pool[];
  /** Workloads waiting for a node. */
  readonly pending: readonly PendingWorkload[];
}

type Requiring<T, Keys extends keyof T> = Pick<T, Keys> & Partial<T>;

export type NodeInput = Requiring<Node, 'id' | 'cpuCores' | 'memoryMiB'>;
export type StorageInput = Requiring<Omit<Storage, 'allocatedGiB'>, 'id' | 'totalGiB'> & {
  readonly allocatedGiB?: number | null;
};
export type TemplateInput = Requiring<Template, 'id'>;
export type WorkloadInput = Requiring<Workload, 'id' | 'nodeId' | 'cpuCores' | 'memoryMiB'>;
export type WorkloadSpecInput = Requiring<WorkloadSpec, 'name' | 'cpuCores' | 'memoryMiB'>;
export type FlavorInput = Requiring<Flavor, 'id' | 'cpuCores' | 'memoryMiB'>;
export type PoolInput = Requiring<Omit<Pool, 'flavors'>, 'id'> & {
  readonly flavors?: readonly FlavorInput[];
};

/**
 * A cluster as a connector or a client writes it, in any order. A use that is left out is worked
 * out from the workloads, so write `null` for one that is unknown.
 */
export interface Inventory {
  readonly nodes?: readonly NodeInput[];
  readonly storages?: readonly StorageInput[];
  readonly templates?: readonly TemplateInput[];
  readonly workloads?: readonly WorkloadInput[];
  readonly pools?: readonly PoolInput[];
  readonly pending?: readonly (WorkloadSpecInput & Pick<PendingWorkload, 'tenant'>)[];
}
