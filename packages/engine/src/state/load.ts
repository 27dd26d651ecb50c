import { PACKING_SLACK } from '@berth/sdk';
import { isUnsized, promisedTo, type Charge } from './charge.js';
import { Groups } from './groups.js';
import { isLive, type SnapshotIndex } from './snapshot-index.js';
import { Tally } from './tally.js';

const NO_CHARGES: ReadonlyMap<Charge, number> = new Map();

/** What is taken on each node and storage: the snapshot's figures plus the charges. */
export class Load {
  readonly usedCpuCores: Tally;
  readonly usedMemoryMiB: Tally;
  readonly allocatedCpuCores: Tally;
  readonly allocatedMemoryMiB: Tally;
  /** The sizes of the workloads that run, or are about to. */
  readonly promisedMemoryMiB: Tally;
  /** Workloads whose size is unknown, which makes their node's allocation unknown. */
  readonly unsizedWorkloads: Tally;
  readonly storageUsedGiB: Tally;
  readonly groups = new Groups();

  readonly #index: SnapshotIndex;
  readonly #extra = new Map<string, Tally>();
  readonly #chargesOn = new Map<number, Map<Charge, number>>();

  constructor(index: SnapshotIndex) {
    this.#index = index;
    const zeros = () => new Float64Array(index.nodeCount);
    const [cpuCores, memoryMiB, promised, unsized] = [zeros(), zeros(), zeros(), zeros()];

    index.workloadsOn.forEach((positions, node) => {
      for (const position of positions) {
        const workload = index.snapshot.workloads[position]!;
        if (workload.state === 'finished') continue;
        cpuCores[node]! += workload.cpuCores ?? 0;
        memoryMiB[node]! += workload.memoryMiB ?? 0;
        promised[node]! += promisedTo(workload);
        unsized[node]! += Number(isUnsized(workload));
        for (const rule of workload.affinity)
          this.groups.add(workload.tenant ?? null, rule, node, 1);
        if (isLive(workload)) this.#addExtra(workload.extra, node, 1);
      }
    });

    this.usedCpuCores = new Tally(index.usedCpuCores);
    this.usedMemoryMiB = new Tally(index.usedMemoryMiB);
    this.allocatedCpuCores = new Tally(cpuCores);
    this.allocatedMemoryMiB = new Tally(memoryMiB);
    this.promisedMemoryMiB = new Tally(promised);
    this.unsizedWorkloads = new Tally(unsized);
    this.storageUsedGiB = new Tally(index.storageUsedGiB);
  }

  /** Undefined when none is in use. */
  extra(resource: string): Tally | undefined {
    return this.#extra.get(resource);
  }

  /** Adds a charge, or with -1 takes it off. */
  add(charge: Charge, sign: 1 | -1): void {
    for (const { storage, sizeGiB } of charge.disks)
      this.storageUsedGiB.add(storage, sizeGiB, sign);
    const { node } = charge;
    if (node === undefined) return;
    this.usedCpuCores.add(node, charge.usedCpuCores, sign);
    this.usedMemoryMiB.add(node, charge.usedMemoryMiB, sign);
    this.allocatedCpuCores.add(node, charge.allocatedCpuCores, sign);
    this.allocatedMemoryMiB.add(node, charge.allocatedMemoryMiB, sign);
    this.promisedMemoryMiB.add(node, charge.promisedMemoryMiB, sign);
    this.unsizedWorkloads.add(node, charge.unsizedWorkloads, sign);
    this.#addExtra(charge.extra, node, sign);
    for (const rule of charge.affinity) this.groups.add(charge.tenant, rule, node, sign);

    const charges = this.#chargesOn.get(node) ?? new Map<Charge, number>();
    const count = (charges.get(charge) ?? 0) + sign;
    if (count === 0) charges.delete(charge);
    else charges.set(charge, count);
    this.#chargesOn.set(node, charges);
  }

  /** How many workloads the ledger adds to a node. */
  arrivalsOn(node: number): number {
    let arrivals = 0;
    for (const [charge, count] of this.chargesOn(node)) {
      if (charge.workload === undefined) arrivals += count;
    }
    return arrivals;
  }

  /** How often each charge counts on a node. One that has been lifted counts -1 times. */
  chargesOn(node: number): ReadonlyMap<Charge, number> {
    return this.#chargesOn.get(node) ?? NO_CHARGES;
  }

  #addExtra(extra: Charge['extra'], node: number, sign: 1 | -1): void {
    for (const [resource, amount] of Object.entries(extra)) {
      // So little fits any node under any name, and each name would cost a column.
      if (amount <= PACKING_SLACK && !this.#index.extraCapacity(resource)) continue;
      const tally = this.#extra.get(resource) ?? new Tally(new Float64Array(this.#index.nodeCount));
      this.#extra.set(resource, tally);
      tally.add(node, amount, sign);
    }
  }
}
