import { chargeOf, type Charge, type DiskCharge } from './charge.js';
import { disksOn } from './disks.js';
import { Load } from './load.js';
import type { Member } from './member.js';
import type { SnapshotIndex } from './snapshot-index.js';

type Watcher = (node: number, isFreed: boolean) => void;

const OFF_EVERY_NODE: readonly Charge[] = [];

/**
 * The nodes and their load, with the changes that a decision tries out. Every change can be undone,
 * latest first, and undoing restores the very same figures.
 */
export abstract class State {
  readonly load: Load;
  /** 1 for the nodes that can take work. */
  readonly ready: Uint8Array;

  /**
   * Nodes that may never exist, or for which another stands in. They make no domain of a spread
   * group until they have a member. Replace the set, and never change it.
   */
  supposed: ReadonlySet<number> = new Set();

  /** For each node that is closed, whether it was ready. */
  readonly #closed = new Map<number, boolean>();
  readonly #undos: (() => void)[] = [];
  /** The charges of each workload that has been taken or put somewhere. */
  readonly #moved = new Map<Member | number, readonly Charge[] | undefined>();
  #watcher: Watcher | undefined;
  #readyCount = 0;

  constructor(public index: SnapshotIndex) {
    this.load = new Load(index);
    this.ready = new Uint8Array(index.nodeCount);
  }

  get isAllReady(): boolean {
    return this.#readyCount === this.ready.length;
  }

  readyNodes(): number[] {
    return [...this.ready.keys()].filter((node) => this.ready[node] === 1);
  }

  /** A point for `undoTo`. */
  get mark(): number {
    return this.#undos.length;
  }

  /** It is the same again exactly when the changes since have been undone. Undefined outside `trying`. */
  get revision(): unknown {
    return this.#undos.at(-1);
  }

  undoTo(mark: number): void {
    while (this.#undos.length > mark) this.#undos.pop()!();
    if (mark === 0) this.#moved.clear();
  }

  /** Undoes whatever `work` changes. Nothing else may use the state until it has settled. */
  async trying<Result>(work: () => Promise<Result>): Promise<Result> {
    const { mark } = this;
    // This gives the state a revision, under which results may be cached.
    this.onUndo(() => {});
    try {
      return await work();
    } finally {
      this.undoTo(mark);
    }
  }

  /** The same for work that is synchronous. */
  peek<Result>(work: () => Result): Result {
    const { mark } = this;
    try {
      return work();
    } finally {
      this.undoTo(mark);
    }
  }

  /** Lets a helper that follows the state take its own change back in turn. */
  onUndo(undo: () => void): void {
    this.#undos.push(undo);
  }

  /** Tells an index of every node that changes, until this is undone. */
  watch(watcher: Watcher): void {
    const before = this.#watcher;
    this.#watcher = watcher;
    this.onUndo(() => (this.#watcher = before));
  }

  add(charges: readonly Charge[]): void {
    this.#change(charges, 1);
    this.onUndo(() => this.#change(charges, -1));
  }

  lift(charges: readonly Charge[]): void {
    this.#change(charges, -1);
    this.onUndo(() => this.#change(charges, 1));
  }

  /** Keeps work off a node, and takes it out of the cluster's balance. */
  close(node: number): void {
    if (this.#closed.has(node)) return;
    const wasReady = this.ready[node] === 1;
    this.setReady(node, false);
    this.#closed.set(node, wasReady);
    this.onUndo(() => {
      this.setReady(node, wasReady);
      this.#closed.delete(node);
    });
  }

  /** Takes a `close` back, and leaves the changes that have been made since. */
  reopen(node: number): void {
    const wasReady = this.#closed.get(node)!;
    this.#closed.delete(node);
    this.setReady(node, wasReady);
    this.onUndo(() => {
      this.setReady(node, false);
      this.#closed.set(node, wasReady);
    });
  }

  /** The plan in hand is emptying it. */
  isClosed(node: number): boolean {
    return this.#closed.has(node);
  }

  /** What a workload takes where it is now. */
  chargesNow(member: Member): readonly Charge[] {
    return this.#moved.get(member.position ?? member) ?? member.present;
  }

  /** Undefined while it is on no node. A number is a position in the snapshot. */
  nodeOf(workload: Member | number): number | undefined {
    if (typeof workload !== 'number') return this.chargesNow(workload)[0]?.node;
    const moved = this.#moved.size === 0 ? undefined : this.#moved.get(workload);
    return moved ? moved[0]?.node : this.index.nodeOf[workload];
  }

  /** Takes a workload off its node, and returns what that frees. */
  take(member: Member): readonly Charge[] {
    return this.#replace(member, OFF_EVERY_NODE);
  }

  /** Puts a workload on a node, from wherever it is, and returns what that frees there. */
  put(member: Member, node: number, disks?: readonly DiskCharge[]): readonly Charge[] {
    const arriving = member.charges.map((charge, at) =>
      charge.disks.length === 0 && !disks?.length
        ? chargeOf(charge, node)
        : chargeOf(
            {
              ...charge,
              disks:
                (at === 0 && disks) || disksOn(this.index, node, member.spec.kind, charge.disks),
            },
            node,
          ),
    );
    return this.#replace(member, arriving);
  }

  protected setReady(node: number, isReady: boolean): void {
    this.#readyCount += Number(isReady) - this.ready[node]!;
    this.ready[node] = Number(isReady);
    this.#watcher?.(node, isReady);
  }

  #replace(member: Member, arriving: readonly Charge[]): readonly Charge[] {
    const key = member.position ?? member;
    const before = this.#moved.get(key);
    const leaving = before ?? member.present.map((charge) => this.#withinLoad(charge));
    this.#change(leaving, -1);
    this.#change(arriving, 1);
    this.#moved.set(key, arriving);
    this.onUndo(() => {
      this.#change(arriving, -1);
      this.#change(leaving, 1);
      this.#moved.set(key, before);
    });
    return leaving;
  }

  /** A node's figure can lag behind its workloads' and be the smaller, and no load may fall below 0. */
  #withinLoad(charge: Charge): Charge {
    const cpuCores = this.load.usedCpuCores.values[charge.node!]!;
    const memoryMiB = this.load.reportedMemoryMiB.values[charge.node!]!;
    const { usedCpuCores, reportedMemoryMiB = charge.usedMemoryMiB } = charge;
    if (!(usedCpuCores > cpuCores || reportedMemoryMiB > memoryMiB)) return charge;
    return chargeOf({
      ...charge,
      usedCpuCores: usedCpuCores > cpuCores ? cpuCores : usedCpuCores,
      reportedMemoryMiB: reportedMemoryMiB > memoryMiB ? memoryMiB : reportedMemoryMiB,
    });
  }

  #change(charges: readonly Charge[], sign: 1 | -1): void {
    for (const charge of charges) {
      this.load.add(charge, sign);
      if (charge.node !== undefined) this.#watcher?.(charge.node, sign === -1);
    }
  }
}
