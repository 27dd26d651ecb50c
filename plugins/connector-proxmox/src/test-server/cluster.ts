export interface TestNode {
  name: string;
  cpuCores: number;
  memoryMiB: number;
  /** The host's own use, to which its running guests' is added. Default 0. */
  hostCpuCores?: number;
  hostMemoryMiB?: number;
  /** ZFS's cache, which counts as used too. Default 0. */
  arcMiB?: number;
  /** What KSM saves by merging pages. Default 0. */
  ksmSharedMiB?: number;
  /** Its vendor is AMD if this says so, and otherwise Intel. */
  cpuModel?: string;
  /** As in /proc/cpuinfo. Default: those of x86-64-v3. */
  cpuFlags?: string[];
  /** Default `x86_64`. */
  arch?: string;
  /** Such as `8.2.4`. Default: the server's. */
  pveVersion?: string;
  /** Bridges and VNets by name. Default: `vmbr0` alone. */
  bridges?: Record<string, { active?: 0 | 1; mtu?: number }>;
  /** Default `online`. `offline` has left the cluster; `unknown` has no sample. */
  status?: 'online' | 'offline' | 'unknown';
  /** Five minutes after a node goes offline, its guests and storages turn `unknown`. */
  sampleExpired?: boolean;
  /** Stops its uptime at this time, in ms since 1970, as a hung pvestatd does. */
  stalledAt?: number;
  maintenance?: boolean;
  /** Still listed as online, but calls that are forwarded to it get 595. */
  unreachable?: boolean;
  /** In corosync. Default 1. */
  votes?: number;
  /** In ms since 1970. Default: weeks ago. */
  bootedAt?: number;
  /** How long a reboot keeps it offline. Read live, so `Infinity` holds it there. Default 1000. */
  rebootMs?: number;
  /** The version that it has after its next reboot. */
  installedVersion?: string;
}

export interface TestDisk {
  storage: string;
  sizeGiB: number;
  /** What it takes from its storage. Default: its size. */
  writtenGiB?: number;
  /** Makes it a file, as on a `dir` or `nfs` storage. */
  format?: string;
  /** For a linked clone, the template's volume, such as `base-900-disk-0`. */
  base?: string;
  /** The number in its volume's name. Default: its position. */
  number?: number;
}

/** A volume that no disk uses, such as a copy that is being made, or an original that was not deleted. */
export interface TestVolume {
  volid: string;
  vmid: number;
  /** Where it is, if its storage is local. */
  node: string;
  usedGiB: number;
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
  /** What differed at a time in ms since 1970, for its `rrddata`, or undefined for a gap. Default: all is a gap. */
  past?: (
    time: number,
  ) =>
    | Partial<
        Pick<
          TestGuest,
          'cpuCores' | 'memoryMiB' | 'usedCpuCores' | 'usedMemoryMiB' | 'balloonMemoryMiB'
        >
      >
    | undefined;
  disks?: TestDisk[];
  /** A size that waits for its next start. */
  pending?: { cpuCores?: number; memoryMiB?: number };
  /** In ms since 1970. Default: when its node started. */
  startedAt?: number;
  tags?: string[];
  pool?: string;
  lock?: string;
  /** A VM's CPU type. Default `x86-64-v2-AES`. */
  cpuType?: string;
  /** Further lines of its configuration, such as `{ hostpci0: '0000:01:00' }`. */
  config?: Record<string, string | string[][]>;
  /** Lines that wait for its next start. */
  pendingConfig?: Record<string, string>;
  /** A snapshot that it does not descend from, so that its configuration names no `parent`. */
  otherSnapshot?: string;
  /** The machine that a VM was started as. Default: its `machine` line, or `pc-i440fx-9.2+pve1`. */
  runningMachine?: string;
  /** Its replication jobs. */
  replicas?: TestReplica[];
  /** The type of a task that is under way on it, such as `qmmove`, which sets no lock. */
  runningTask?: 'qmmove' | 'vncproxy';
  /** It does not react to a request to shut down, as without ACPI. */
  ignoresShutdown?: boolean;
  /** Makes it an HA resource. */
  ha?: boolean | TestHaResource;
  /** Default: `started` or `stopped`, if it is an HA resource. */
  hastate?: string;
  /** How long its moves take, and those of its disks. Read live, so a test can hold a move with `Infinity` and release it. */
  migrationMs?: number;
  /**
   * `abort` fails and leaves it where it was; `warnings` ends `WARNINGS: 1`; `problems-moved` fails
   * after moving it; `no-start` moves it, and then fails to start a container or to resume a VM;
   * `no-restart` fails and leaves a container stopped where it was; `ha-drop` makes HA forget the
   * request.
   */
  migrationFault?: 'abort' | 'warnings' | 'problems-moved' | 'no-start' | 'no-restart' | 'ha-drop';
  /**
   * `abort` fails the copy; `abort-dirty` also fails to remove the unfinished copy; `keep-original`
   * moves the disk and fails to delete the original.
   */
  diskMoveFault?: 'abort' | 'abort-dirty' | 'keep-original';
}

/** This and the next three are spelt as the API lists them. */
export interface TestReplica {
  target: string;
  disable?: 0 | 1;
  remove_job?: 'local' | 'full';
  /** In seconds since 1970, and 0 for never. Default: just now. */
  last_sync?: number;
  fail_count?: number;
}

export interface TestHaResource {
  state?: 'started' | 'stopped' | 'disabled' | 'ignored';
  group?: string;
  failback?: 0 | 1;
  'auto-rebalance'?: 0 | 1;
}

export interface TestHaRule {
  rule: string;
  type: 'node-affinity' | 'resource-affinity';
  /** Such as `vm:100,ct:101`. */
  resources: string;
  /** Such as `a:2,b:1,c`. */
  nodes?: string;
  strict?: 0 | 1;
  affinity?: 'positive' | 'negative';
  disable?: 0 | 1;
  errors?: Record<string, string>;
}

export interface TestHaGroup {
  group: string;
  nodes: string;
  restricted?: 0 | 1;
  nofailback?: 0 | 1;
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
  /** They count in its use too. */
  strayVolumes?: TestVolume[];
  /** Default: every node. */
  nodes?: string[];
  unavailableOn?: string[];
  /** Where it has stopped working, though its row still reads `available`. */
  diedOn?: string[];
  /** Further lines of its configuration, such as `{ sparse: 1 }`. */
  settings?: Record<string, string | number>;
}

/** What the test server serves. Changes show in the next reply. */
export interface TestCluster {
  /** Left out, it is a standalone host. */
  name?: string;
  /** Default true. */
  quorate?: boolean;
  qdevice?: { connected: boolean; algorithm?: 'ffsplit' | 'lms' };
  /** Given when Ceph runs on the nodes. `checks` are its health's codes, such as `PG_DEGRADED`. */
  ceph?: { monitors: string[]; checks?: string[] };
  /** When it went from version 8 to 9, in ms since 1970. Older history keeps the steps of 8. */
  upgradedAt?: number;
  nodes: TestNode[];
  guests: TestGuest[];
  storages: TestStorage[];
  /** The nodes that have each resource mapping. Default: every node. */
  mappings?: Record<string, string[]>;
  /** Served by version 9 only. */
  haRules?: TestHaRule[];
  haGroups?: TestHaGroup[];
  /** Disarms HA: `freeze` leaves requests waiting, and `ignore` makes its guests plain ones. */
  haDisarmed?: 'freeze' | 'ignore';
  /** The scheduler's options, such as `{ ha: 'dynamic', 'ha-auto-rebalance': 1 }`. */
  crs?: Record<string, string | number>;
}
