import type { Disk, Node, Snapshot, Storage, Template, Workload, WorkloadKind } from '@berth/sdk';
import { append } from '../collections/collections.js';

const WORKLOADS_PER_STEP = 2000;

export function isLive({ state }: Workload): boolean {
  return state === 'running' || state === 'pending';
}

/** It would have to run elsewhere if its node went. */
export function needsHome(workload: Workload): boolean {
  return isLive(workload) && !workload.system && !workload.stopping;
}

export function hasFigures(node: Node): boolean {
  return ![node.cpuCores, node.memoryMiB, node.usedCpuCores, node.usedMemoryMiB].includes(null);
}

function column<Item>(items: readonly Item[], figureOf: (item: Item) => number | null) {
  return new Float64Array(items.map((item) => figureOf(item) ?? NaN));
}

function positionsById(items: readonly { id: string }[]): Map<string, number> {
  const positions = new Map<string, number>();
  items.forEach(({ id }, position) => positions.set(id, position));
  return positions;
}

/** Lists laid end to end, which are far quicker to walk. List `n` runs from `starts[n]` to `starts[n + 1]`. */
export interface FlatLists {
  readonly starts: Int32Array;
  readonly items: Int32Array;
}

function flatten(lists: readonly (readonly number[])[]): FlatLists {
  const starts = new Int32Array(lists.length + 1);
  lists.forEach((list, at) => (starts[at + 1] = starts[at]! + list.length));
  const items = new Int32Array(starts[lists.length]!);
  lists.forEach((list, at) => items.set(list, starts[at]));
  return { starts, items };
}

type PositionsByName = Map<string, number | number[]>;

/** Most names have one bearer, and a list for each would double the memory. */
function addBearer(positions: PositionsByName, name: string, position: number): void {
  const earlier = positions.get(name);
  if (Array.isArray(earlier)) earlier.push(position);
  else positions.set(name, earlier === undefined ? position : [earlier, position]);
}

function positionsByName(items: readonly (Node | Workload)[]): PositionsByName {
  const positions: PositionsByName = new Map();
  items.forEach(({ id, name = id }, position) => addBearer(positions, name, position));
  return positions;
}

function bearersOf(name: string, byName: PositionsByName): readonly number[] {
  const positions = byName.get(name);
  return typeof positions === 'number' ? [positions] : (positions ?? []);
}

/** A snapshot's look-up tables and fixed columns. Nothing here depends on the ledger. */
export class SnapshotIndex {
  readonly nodeCount: number;
  readonly cpuCores: Float64Array;
  readonly memoryMiB: Float64Array;
  readonly usedCpuCores: Float64Array;
  readonly usedMemoryMiB: Float64Array;
  readonly storageTotalGiB: Float64Array;
  readonly storageUsedGiB: Float64Array;
  /** A number per zone. Nodes that name none count as one zone. */
  readonly zoneOf: Int32Array;
  readonly hasTaints: boolean;
  readonly hasUsualUse: boolean;
  /** Of the nodes whose figures are known. */
  readonly fewestCpuCores: number;
  /** Each workload's node. */
  readonly nodeOf: Int32Array;
  /** Positions in `snapshot.workloads`, per node. */
  readonly workloadsOn: readonly (readonly number[])[];
  /** The nodes that run a workload of unknown size. */
  readonly withUnsized = new Set<number>();
  /** Undefined when no node has a limit. */
  readonly maxWorkloads: Float64Array | undefined;
  /** Per kind and node, the storages that accept it and whose figures are known. */
  readonly usableStorages: Readonly<Record<WorkloadKind, readonly (readonly number[])[]>>;
  readonly flatUsableStorages: Readonly<Record<WorkloadKind, FlatLists>>;
  readonly allHaveStorage: Readonly<Record<WorkloadKind, boolean>>;

  readonly #nodes: Map<string, number>;
  #workloads: Map<string, number> | undefined;
  #nodesByName: PositionsByName | undefined;
  #workloadsByName: PositionsByName | undefined;
  #workloadsByVolume: Map<string, number[]> | undefined;
  readonly #storagesOn: number[][];
  readonly #memoryClaimedOn: number[] = [];
  readonly #extra = new Map<string, Float64Array>();

  /** `like` has the same workloads on the same nodes, which saves looking each up again. */
  constructor(
    readonly snapshot: Snapshot,
    like?: SnapshotIndex,
  ) {
    const { nodes, storages, workloads } = snapshot;
    this.nodeCount = nodes.length;
    this.#nodes = positionsById(nodes);
    this.#workloads = like && like.#workloadsById();
    this.cpuCores = column(nodes, (node) => node.cpuCores);
    this.memoryMiB = column(nodes, (node) => node.memoryMiB);
    this.usedCpuCores = column(nodes, (node) => node.usedCpuCores);
    this.usedMemoryMiB = column(nodes, (node) => node.usedMemoryMiB);
    this.storageTotalGiB = column(storages, (storage) => storage.totalGiB);
    this.storageUsedGiB = column(storages, (storage) => storage.usedGiB);
    this.maxWorkloads = nodes.some(({ maxWorkloads }) => maxWorkloads !== undefined)
      ? column(nodes, ({ maxWorkloads = Infinity }) => maxWorkloads)
      : undefined;
    this.fewestCpuCores = this.cpuCores.reduce(
      (least, cores) => (cores < least ? cores : least),
      Infinity,
    );
    this.hasUsualUse = workloads.some(({ usualUse }) => usualUse !== undefined);
    this.hasTaints = nodes.some((node) => node.taints.length > 0);

    const zones = new Map(nodes.map(({ zone }, position) => [zone, position]));
    this.zoneOf = new Int32Array(nodes.map(({ zone }) => zones.get(zone)!));

    nodes.forEach((node, position) => {
      for (const [resource, amount] of Object.entries(node.extra)) {
        if (!this.#extra.has(resource)) this.#extra.set(resource, new Float64Array(nodes.length));
        this.#extra.get(resource)![position] = amount;
      }
    });

    const workloadsOn = nodes.map((): number[] => []);
    this.nodeOf =
      like?.nodeOf ?? new Int32Array(workloads.map(({ nodeId }) => this.#nodes.get(nodeId)!));
    workloads.forEach((workload, position) => {
      const node = this.nodeOf[position]!;
      workloadsOn[node]!.push(position);
      if (isLive(workload) && (workload.cpuCores === null || workload.memoryMiB === null))
        this.withUnsized.add(node);
    });
    this.workloadsOn = workloadsOn;

    this.#storagesOn = nodes.map(() => []);
    storages.forEach(({ nodeIds }, position) => {
      for (const nodeId of nodeIds) this.#storagesOn[this.#nodes.get(nodeId)!]!.push(position);
    });
    const [vm, container] = [this.#usableBy('vm'), this.#usableBy('container')];
    const noneEmpty = (lists: number[][]) => lists.every((list) => list.length > 0);
    this.usableStorages = { vm, container };
    this.flatUsableStorages = { vm: flatten(vm), container: flatten(container) };
    this.allHaveStorage = { vm: noneEmpty(vm), container: noneEmpty(container) };
  }

  /** Builds the tables of workloads, which would otherwise be built on first use, in steps of a millisecond or so. */
  *buildTables(): Generator<void> {
    const { workloads } = this.snapshot;
    const [byId, byName] = [new Map<string, number>(), new Map() as PositionsByName];
    for (let position = 0; position < workloads.length; position++) {
      if (position > 0 && position % WORKLOADS_PER_STEP === 0) yield;
      byId.set(workloads[position]!.id, position);
      addBearer(byName, workloads[position]!.name, position);
    }
    [this.#workloads, this.#workloadsByName] = [byId, byName];
  }

  nodePosition(nodeId: string): number | undefined {
    return this.#nodes.get(nodeId);
  }

  nodeId(node: number): string {
    return this.snapshot.nodes[node]!.id;
  }

  /** What a sentence calls a node: its name, or "name (id)" when the name could mean another node. */
  nodeName(node: number): string {
    const { id, name = id } = this.snapshot.nodes[node]!;
    if (name === id) return id;
    return this.#nodes.has(name) || this.nodesNamed(name).length > 1 ? `${name} (${id})` : name;
  }

  /** As `nodeName`. A node that has left the cluster goes by `lastName`. */
  nodeNameOf(nodeId: string, lastName = nodeId): string {
    const node = this.nodePosition(nodeId);
    return node === undefined ? lastName : this.nodeName(node);
  }

  nodesNamed(name: string): readonly number[] {
    return bearersOf(name, (this.#nodesByName ??= positionsByName(this.snapshot.nodes)));
  }

  /**
   * What a sentence calls a workload: its name, or "name (id)" when the name could mean another
   * workload. Finished ones do not count, since a replacement often takes the name of the last.
   */
  workloadName(position: number): string {
    const { workloads } = this.snapshot;
    const { id, name } = workloads[position]!;
    if (name === id) return id;
    const isShared =
      this.unfinishedWorkload(name) !== undefined ||
      this.workloadsNamed(name).some(
        (other) => other !== position && workloads[other]!.state !== 'finished',
      );
    return isShared ? `${name} (${id})` : name;
  }

  /** As `workloadName`. A workload that has left the cluster goes by `lastName`. */
  workloadNameOf(workloadId: string, lastName = workloadId): string {
    const position = this.workloadPosition(workloadId);
    return position === undefined ? lastName : this.workloadName(position);
  }

  workloadPosition(workloadId: string): number | undefined {
    return this.#workloadsById().get(workloadId);
  }

  /** The sum of what a node's workloads use. One whose use is unknown counts at its size. */
  memoryClaimedOn(node: number): number {
    return (this.#memoryClaimedOn[node] ??= this.workloadsOn[node]!.reduce((sum, position) => {
      const { usedMemoryMiB, memoryMiB } = this.snapshot.workloads[position]!;
      return sum + (usedMemoryMiB ?? memoryMiB ?? 0);
    }, 0));
  }

  /** A finished workload is as good as gone. */
  unfinishedWorkload(workloadId: string): number | undefined {
    const position = this.workloadPosition(workloadId);
    if (position === undefined) return undefined;
    return this.snapshot.workloads[position]!.state === 'finished' ? undefined : position;
  }

  /** The workload that has this id, unless it is finished. */
  shownAs(workloadId: string): Workload | undefined {
    return this.snapshot.workloads[this.unfinishedWorkload(workloadId) ?? -1];
  }

  shownOn(node: number): Workload[] {
    return this.workloadsOn[node]!.map((position) => this.snapshot.workloads[position]!);
  }

  workloadsNamed(name: string): readonly number[] {
    return bearersOf(name, (this.#workloadsByName ??= positionsByName(this.snapshot.workloads)));
  }

  hasWorkloadNamed(name: string): boolean {
    return this.workloadsNamed(name).length > 0;
  }

  get extraResources(): string[] {
    return [...this.#extra.keys()];
  }

  /** Undefined when no node has any. */
  extraCapacity(resource: string): Float64Array | undefined {
    return this.#extra.get(resource);
  }

  /** The storages that a node reaches. */
  storagesOf(node: number): readonly number[] {
    return this.#storagesOn[node]!;
  }

  storageOn(node: number | undefined, storageId: string): number | undefined {
    if (node === undefined) return undefined;
    return this.#storagesOn[node]!.find(
      (storage) => this.snapshot.storages[storage]!.id === storageId,
    );
  }

  /** Where a migration puts a local disk: on the node's storage of the same id, or else on its first of the same group. */
  storageForCopy(
    node: number | undefined,
    kind: WorkloadKind,
    { id, group }: Pick<Storage, 'id' | 'group'>,
  ): number | undefined {
    const same = this.storageOn(node, id);
    if (same !== undefined || group === undefined || node === undefined) return same;
    const { storages } = this.snapshot;
    return this.usableStorages[kind][node]!.find(
      (at) => !storages[at]!.shared && storages[at]!.group === group,
    );
  }

  /** A shared storage holds a disk even while the disk's node does not reach it, as when that is offline. */
  storageOfDisk(position: number, { storage }: Disk): number | undefined {
    if (storage === undefined) return undefined;
    return this.storageOn(this.nodeOf[position], storage) ?? this.sharedStorage(storage);
  }

  /** The workloads that have a volume of a storage attached. */
  workloadsWithVolume(storage: number, volumeId: string): readonly number[] {
    if (!this.#workloadsByVolume) {
      const byVolume = (this.#workloadsByVolume = new Map<string, number[]>());
      this.snapshot.workloads.forEach(({ disks, state }, position) => {
        for (const disk of disks)
          if (disk.volumeId !== undefined && state !== 'finished')
            append(byVolume, `${this.storageOfDisk(position, disk)} ${disk.volumeId}`, position);
      });
    }
    return this.#workloadsByVolume.get(`${storage} ${volumeId}`) ?? [];
  }

  sharedStorage(storageId: string): number | undefined {
    const position = this.snapshot.storages.findIndex(
      ({ id, shared }) => shared && id === storageId,
    );
    return position < 0 ? undefined : position;
  }

  /** By id, or failing that, every copy with this name. */
  templates(idOrName: string): Template[] {
    const { templates } = this.snapshot;
    const byId = templates.filter(({ id }) => id === idOrName);
    return byId.length > 0 ? byId : templates.filter(({ name }) => name === idOrName);
  }

  #workloadsById(): Map<string, number> {
    return (this.#workloads ??= positionsById(this.snapshot.workloads));
  }

  #usableBy(kind: WorkloadKind): number[][] {
    return this.#storagesOn.map((storages) =>
      storages.filter((position) => {
        const { accepts, totalGiB, usedGiB } = this.snapshot.storages[position]!;
        return accepts.includes(kind) && totalGiB !== null && totalGiB > 0 && usedGiB !== null;
      }),
    );
  }
}
