import type { DaemonSetObject, PodObject } from '@berth/kubernetes/test-server';
import type { Labels, Taint } from '@berth/sdk';

export interface TestFlavor {
  readonly id: string;
  readonly cpuCores: number;
  readonly memoryGiB: number;
  /** As in ECS's `os_extra_specs`, such as `{ 'cond:operation:az': 'zone-a(sellout)' }`. */
  readonly specs?: Labels;
}

export type Shortage = 'sold-out' | 'quota' | 'error';

/** A scale group. The fields that are not read-only may be changed while the server runs. */
export interface TestGroup {
  readonly flavor: string;
  /** A zone, or `random`. */
  readonly zone: string;
  /** The first group is always `default`; the others are `group-1` and so on. */
  readonly name?: string;
  /** How many nodes it starts with. */
  readonly nodes?: number;
  readonly priority?: number;
  readonly minNodes?: number;
  readonly maxNodes?: number;
  /** Default: as the pool. */
  readonly autoscaling?: boolean;
  /** How many more nodes it can deliver. Default: any number. */
  stock?: number;
  /** What it reports when the stock runs out. Default `sold-out`. */
  shortage?: Shortage;
  /** Refuses an order beyond its stock during the call, not after a 202. */
  refusesInCall?: boolean;
  /** Accepts orders, builds nothing and reports nothing. */
  stalls?: boolean;
}

export interface TestPool {
  readonly name: string;
  readonly groups: readonly TestGroup[];
  readonly priority?: number;
  readonly minNodes?: number;
  maxNodes?: number;
  readonly autoscaling?: boolean;
  readonly labels?: Labels;
  readonly taints?: readonly Taint[];
  readonly runtime?: 'containerd' | 'docker';
  readonly extendParam?: Readonly<Record<string, number>>;
  /** The kubelet's settings in `configurationsOverride`, such as `{ 'max-pods': 64 }`. */
  readonly kubelet?: Readonly<Record<string, number | string>>;
  /** Billed by subscription. A scale call that keeps to that raises an order that nobody pays. */
  prepaid?: boolean;
  phase?: 'Deleting' | 'Error';
}

export interface TestCluster {
  readonly region: string;
  readonly flavors: readonly TestFlavor[];
  readonly pools: readonly TestPool[];
  /** Those that fit the first nodes are bound at once, and the rest wait. */
  readonly pods?: readonly PodObject[];
  readonly daemonSets?: readonly DaemonSetObject[];
}

/** Where CCE's behaviour is not known, or differs between servers. May be changed at any time. */
export interface Behaviour {
  /** Whether a group keeps the target that it could not reach. Default false. */
  keepsTarget?: boolean;
  /** Whether a shortage sets `Scalable` to `False` too. Default true. */
  blocksAfterFailure?: boolean;
  /** As older servers do, gives the default group's state for the pool's whatever is asked. */
  ignoresAdvanceStatus?: boolean;
  /** How far the server's clock is ahead. */
  clockSkewSeconds?: number;
  /** How far from that clock a signature's date may be. Default 900. */
  signatureSeconds?: number;
  /** Takes `desiredNodeCount` for the group's size, not the pool's. */
  countsPerGroup?: boolean;
  /** After a scale call or a deletion, this many reads still show the pools as they were. */
  laggingReads?: number;
  /** Keys to leave out of the list of pools, at any depth, such as `initialNodeCount`. */
  omit?: readonly string[];
  /** The most entries on a page of nodes or flavors. */
  pageSize?: number;
  /** Template names, such as `autoscaler`. */
  addons?: readonly string[];
}
