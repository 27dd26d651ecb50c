import { unmetLabel, type Storage, type WorkloadKind, type WorkloadSpec } from '@berth/sdk';
import type { Context } from '../state/context.js';
import type { DiskCharge } from '../state/charge.js';

import type { DemandedDisk } from '../state/member.js';
import type { FlatLists, SnapshotIndex } from '../state/snapshot-index.js';
import { SLACK } from './check.js';
import type { TemplateReach } from './template.js';

/** How often the search for one node may take a disk back. */
const MAX_RETRIES = 100;
const MAX_ALTERNATIVES = 16;

/** GiB per storage that count as used although the state does not have them. */
export type Taken = ReadonlyMap<number, number>;
type StorageOrder = (a: number, b: number) => number;

const NOTHING_TAKEN: Taken = new Map();

/** Chooses a storage for each of a workload's disks. Disks and storages are positions. */
export class DiskPlanner {
  /** Empty when there is nothing to choose: no disks, or a cluster that lists no storages. */
  readonly largestFirst: readonly number[];
  /** Every node is known to have a storage for every disk, room aside. */
  readonly isNeverHomeless: boolean;

  readonly #index: SnapshotIndex;
  readonly #kind: WorkloadKind;
  readonly #disks: readonly DemandedDisk[];
  readonly #storages: readonly Storage[];
  readonly #usable: readonly (readonly number[])[];
  readonly #flatUsable: FlatLists;
  readonly #total: Float64Array;
  readonly #used: Float64Array;
  readonly #thinRatio: number | undefined;
  readonly #linked: boolean;
  readonly #prefersShared: boolean;
  /** Per disk: any usable storage will do. */
  readonly #goesAnywhere: readonly boolean[];
  /** With no disk, any storage has room. */
  readonly #firstDiskGiB: number;

  constructor(
    { state: { index, load }, policy }: Context,
    workload: Pick<WorkloadSpec, 'kind' | 'disks' | 'clone'>,
    private readonly template?: TemplateReach,
  ) {
    const { disks } = workload;
    this.#index = index;
    this.#kind = workload.kind;
    this.#disks = disks;
    this.#storages = index.snapshot.storages;
    this.#usable = index.usableStorages[workload.kind];
    this.#flatUsable = index.flatUsableStorages[workload.kind];
    this.#total = index.storageTotalGiB;
    this.#used = load.storageUsedGiB.values;
    this.#thinRatio = policy.overcommit.storage;
    this.#linked = workload.clone === 'linked';
    this.#prefersShared = policy.spareNodes > 0;
    this.#goesAnywhere = disks.map(
      ({ storage, storageSelector }) => (storage ?? storageSelector ?? template) === undefined,
    );
    this.isNeverHomeless =
      index.allHaveStorage[workload.kind] && !this.#goesAnywhere.includes(false);
    this.#firstDiskGiB = disks[0]?.sizeGiB ?? -Infinity;
    const unchecked =
      this.#storages.length === 0 &&
      disks.every(
        ({ storage, storageSelector = {} }) =>
          !storage && Object.keys(storageSelector).length === 0,
      );
    this.largestFirst = unchecked
      ? []
      : [...disks.keys()].sort((a, b) => disks[b]!.sizeGiB - disks[a]!.sizeGiB);
  }

  /** One node cannot write a clone to another's local storage. */
  needsSharedStorage(disk: number, node: number): boolean {
    return disk === 0 && this.template !== undefined && this.template.isRemote(node);
  }

  /** For a linked clone, where its template has this disk. */
  linkedStorage(disk: number, node: number): string | undefined {
    return this.#linked ? this.template?.storageIds(node)?.[disk] : undefined;
  }

  /** The storages on a node that a disk may go to, room aside. */
  options(disk: number, node: number): readonly number[] {
    return this.#goesAnywhere[disk] ? this.#usable[node]! : this.#narrowedOptions(disk, node);
  }

  /** The first disk that has no storage to go to on a node, room aside. */
  homelessDisk(node: number): number | undefined {
    const { largestFirst } = this;
    for (let at = 0; at < largestFirst.length; at++)
      if (this.options(largestFirst[at]!, node).length === 0) return largestFirst[at];
    return undefined;
  }

  /** Whether there is a `plan`. One disk, the usual case for every node of every request, needs no search. */
  fits(node: number): boolean {
    if (this.largestFirst.length !== 1) return this.plan(node) !== undefined;
    const sizeGiB = this.#firstDiskGiB;
    if (!this.#goesAnywhere[0])
      return this.#narrowedOptions(0, node).some((storage) => this.#hasRoom(storage, sizeGiB));
    const { starts, items } = this.#flatUsable;
    for (let at = starts[node]!; at < starts[node + 1]!; at++)
      if (this.#hasRoom(items[at]!, sizeGiB)) return true;
    return false;
  }

  /** True if there is one disk, and a storage that every node can use has room for it. */
  fitsEverywhere(): boolean {
    if (this.largestFirst.length !== 1 || !this.#goesAnywhere[0]) return false;
    return (this.#usable[0] ?? []).some(
      (storage) =>
        this.#storages[storage]!.nodeIds.length === this.#index.nodeCount &&
        this.#hasRoom(storage, this.#firstDiskGiB),
    );
  }

  #narrowedOptions(disk: number, node: number): readonly number[] {
    const { storage, group, storageSelector } = this.#disks[disk]!;
    const standIn =
      group === undefined
        ? undefined
        : this.#index.storageForCopy(node, this.#kind, { id: storage!, group });
    const named = standIn === undefined ? storage : this.#storages[standIn]!.id;
    const sharedOnly = this.needsSharedStorage(disk, node);
    const linked = this.linkedStorage(disk, node);
    if ((named ?? linked ?? storageSelector) === undefined && !sharedOnly)
      return this.#usable[node]!;
    const wanted = Object.entries(storageSelector ?? {});
    return this.#usable[node]!.filter((position) => {
      const { id, shared, labels } = this.#storages[position]!;
      return (
        id === (named ?? id) &&
        id === (linked ?? id) &&
        (shared || !sharedOnly) &&
        !unmetLabel(wanted, labels)
      );
    });
  }

  /** Under a ceiling, what thin storage may still promise: nothing once it is really full. */
  freeGiB(storage: number): number {
    const free = this.#total[storage]! - this.#used[storage]!;
    if (!this.isOvercommitted(storage)) return free;
    const { totalGiB, usedGiB, allocatedGiB } = this.#storages[storage]!;
    if (usedGiB! >= totalGiB!) return free;
    return free + (this.#thinRatio! - 1) * totalGiB! - Math.max(0, allocatedGiB! - usedGiB!);
  }

  isOvercommitted(storage: number): boolean {
    return (
      this.#thinRatio !== undefined &&
      this.#storages[storage]!.thin &&
      this.#storages[storage]!.allocatedGiB !== undefined
    );
  }

  #freeFraction(storage: number): number {
    const fraction = this.freeGiB(storage) / this.#total[storage]!;
    if (fraction <= 0) return 0;
    return this.isOvercommitted(storage) ? fraction / this.#thinRatio! : fraction;
  }

  /** Per node, the free fraction where the largest disk goes; with no disk, the emptiest storage's. */
  freeFractions(nodes: Int32Array): Float64Array {
    const { largestFirst } = this;
    if (largestFirst.length > 1) {
      return Float64Array.from(nodes, (node) => {
        const storage = this.plan(node)?.[largestFirst[0]!]?.storage;
        return storage === undefined ? 0 : this.#freeFraction(storage);
      });
    }
    const fractions = new Float64Array(nodes.length);
    const { starts, items } = this.#flatUsable;
    const isNarrowed = largestFirst.length === 1 && !this.#goesAnywhere[0];
    for (let position = 0; position < nodes.length; position++) {
      const node = nodes[position]!;
      let most = 0;
      if (isNarrowed)
        for (const storage of this.#narrowedOptions(0, node))
          most = Math.max(most, this.#fractionWithRoom(storage));
      else
        for (let at = starts[node]!; at < starts[node + 1]!; at++)
          most = Math.max(most, this.#fractionWithRoom(items[at]!));
      fractions[position] = most;
    }
    return fractions;
  }

  /** A storage's free fraction if it has room for the first disk, and else 0. */
  #fractionWithRoom(storage: number): number {
    return this.#hasRoom(storage, this.#firstDiskGiB) ? this.#freeFraction(storage) : 0;
  }

  /** A storage per disk, in the request's order, or undefined when they do not all fit. */
  plan(
    node: number,
    taken = NOTHING_TAKEN,
    order: StorageOrder = this.#bestFirst,
  ): DiskCharge[] | undefined {
    return this.#plans(node, taken, order, 1)[0];
  }

  /** Several plans, for a batch whose workloads compete for storage. */
  alternatives(node: number): DiskCharge[][] {
    return this.#plans(node, NOTHING_TAKEN, this.localFirst, MAX_ALTERNATIVES);
  }

  /** Leaves the shared storages to the nodes that have nothing else. */
  readonly localFirst: StorageOrder = (a, b) =>
    Number(this.#storages[a]!.shared) - Number(this.#storages[b]!.shared);

  /** Nothing always fits, even on a storage that is overfull. */
  #hasRoom(storage: number, needGiB: number): boolean {
    return needGiB <= SLACK || needGiB <= this.freeGiB(storage) + SLACK;
  }

  #plans(node: number, taken: Taken, order: StorageOrder, wanted: number): DiskCharge[][] {
    const choices = this.largestFirst
      .map((disk) => ({ disk, options: this.options(disk, node).toSorted(order) }))
      // Disks with no choice go first, so that the others leave them their room.
      .sort((a, b) => Number(a.options.length > 1) - Number(b.options.length > 1));
    const plans: DiskCharge[][] = [];
    const plan: DiskCharge[] = [];
    const planned = new Map<number, number>();
    let retries = MAX_RETRIES;

    const assignFrom = (step: number): boolean => {
      if (step === choices.length) return plans.push([...plan]) === wanted;
      const { disk, options } = choices[step]!;
      const { sizeGiB } = this.#disks[disk]!;
      for (const storage of options) {
        const before = planned.get(storage) ?? 0;
        if (!this.#hasRoom(storage, before + sizeGiB + (taken.get(storage) ?? 0))) continue;
        planned.set(storage, before + sizeGiB);
        plan[disk] = { storage, sizeGiB };
        if (assignFrom(step + 1)) return true;
        planned.set(storage, before);
        if (retries-- <= 0) break;
      }
      return false;
    };
    assignFrom(0);
    return plans;
  }

  /** A spare node is of use only to a workload whose disks it can reach. */
  readonly #bestFirst: StorageOrder = (a, b) =>
    (this.#prefersShared && this.localFirst(b, a)) || this.#freeFraction(b) - this.#freeFraction(a);
}
