export interface TestNode {
  name: string;
  cpuCores: number;
  memoryMiB: number;
  /** The host's own use, to which its running guests' is added. Default 0. */
  hostCpuCores?: number;
  hostMemoryMiB?: number;
  cpuModel?: string;
  /** Default `online`. `offline` has left the cluster; `unknown` has no sample. */
  status?: 'online' | 'offline' | 'unknown';
  /** Five minutes after a node goes offline, its guests and storages turn `unknown`. */
  sampleExpired?: boolean;
  /** Stops its uptime at this time, in ms since 1970, as a hung pvestatd does. */
  stalledAt?: number;
  maintenance?: boolean;
  /** Still listed as online, but calls that are forwarded to it get 595. */
  unreachable?: boolean;
}

export interface TestGuest {
  vmid: number;
  name: string;
  node: string;
  /** Default `qemu`. */
  type?: 'qemu' | 'lxc';
  /** Default `running`, and `stopped` for a template. Also `unknown`, or a run state like `paused`. */
  status?: string;
  template?: boolean;
  cpuCores: number;
  memoryMiB: number;
  /** Default 0. */
  usedCpuCores?: number;
  /** What it takes from the host. Default: all of its memory. */
  usedMemoryMiB?: number;
  /** A VM's use as its balloon driver reports it. Default: `usedMemoryMiB`. */
  balloonMemoryMiB?: number;
  disks?: { storage: string; sizeGiB: number }[];
  tags?: string[];
  pool?: string;
  lock?: string;
}

export interface TestStorage {
  id: string;
  /** Such as `rbd`, `lvmthin` or `dir`. */
  type: string;
  /** Such as `images`, `rootdir` or `iso`. */
  content: string[];
  shared?: boolean;
  /** For each node, unless it is shared. */
  totalGiB: number;
  /** Use besides the guests' disks. Default 0. */
  otherUsedGiB?: number;
  /** Default: every node. */
  nodes?: string[];
  unavailableOn?: string[];
}

/** What the test server serves. Changes show in the next reply. */
export interface TestCluster {
  /** Left out, it is a standalone host. */
  name?: string;
  /** Default true. */
  quorate?: boolean;
  nodes: TestNode[];
  guests: TestGuest[];
  storages: TestStorage[];
}
