import { isUnsized, NO_EXTRA, type Charge } from './charge.js';
import { groupRulesOf, portRules } from './group-rules.js';
import { Groups } from './groups.js';
import { isLive, type SnapshotIndex } from './snapshot-index.js';
import { Tally } from './tally.js';

/** The charges that count on a node, and those of the snapshot's workloads that have been lifted off it. */
export interface NodeCharges {
  readonly added: Charge[];
  readonly lifted: Charge[];
}

const AMOUNTS = new Float64Array(9);
const NO_CHARGES: NodeCharges = { added: [], lifted: [] };

function groupsOf({ snapshot, nodeOf, zoneOf }: SnapshotIndex): Groups {
  const groups = new Groups(zoneOf);
  snapshot.workloads.forEach((workload, position) => {
    const rules = groupRulesOf(workload);
    if (rules.length === 0 || workload.state === 'finished') return;
    const { tenant = null } = workload;
    for (const rule of rules) groups.add({ tenant, rule }, nodeOf[position]!, 1);
  });
  snapshot.nodes.forEach(({ reservedPorts }, node) => {
    if (!reservedPorts) return;
    for (const rule of portRules(reservedPorts)) groups.add({ tenant: null, rule }, node, 1);
  });
  return groups;
}

/** What is taken on each node and storage: the snapshot's figures plus the charges. See `Figures` for their meanings. */
export class Load {
  readonly usedCpuCores: Tally;
  readonly usedMemoryMiB: Tally;
  readonly reportedMemoryMiB: Tally;
  readonly allocatedCpuCores: Tally;
  readonly allocatedMemoryMiB: Tally;
  readonly promisedCpuCores: Tally;
  readonly promisedMemoryMiB: Tally;
  readonly liveWorkloads: Tally;
  readonly unsizedWorkloads: Tally;
  readonly storageUsedGiB: Tally;
  groups: Groups;

  /** In the order of `AMOUNTS`. */
  readonly #ofNodes: readonly Tally[];
  readonly #extra = new Map<string, Tally>();
  readonly #chargesOn: (NodeCharges | undefined)[];

  constructor(private readonly index: SnapshotIndex) {
    const zeros = () => new Float64Array(index.nodeCount);
    const [cpuCores, memoryMiB, liveCores, liveMiB] = [zeros(), zeros(), zeros(), zeros()];
    const [live, unsized] = [zeros(), zeros()];
    this.groups = groupsOf(index);
    this.#chargesOn = index.snapshot.nodes.map(() => undefined);

    index.snapshot.workloads.forEach((workload, position) => {
      if (workload.state === 'finished') return;
      const node = index.nodeOf[position]!;
      cpuCores[node]! += workload.cpuCores ?? 0;
      memoryMiB[node]! += workload.memoryMiB ?? 0;
      unsized[node]! += Number(isUnsized(workload));
      if (!isLive(workload)) return;
      liveCores[node]! += workload.cpuCores ?? 0;
      liveMiB[node]! += workload.memoryMiB ?? 0;
      live[node]!++;
      this.#addExtra(workload.extra, node, 1);
    });

    this.#ofNodes = [
      (this.usedCpuCores = new Tally(index.usedCpuCores)),
      (this.usedMemoryMiB = new Tally(index.usedMemoryMiB)),
      (this.reportedMemoryMiB = new Tally(index.usedMemoryMiB)),
      (this.allocatedCpuCores = new Tally(cpuCores)),
      (this.allocatedMemoryMiB = new Tally(memoryMiB)),
      (this.promisedCpuCores = new Tally(liveCores)),
      (this.promisedMemoryMiB = new Tally(liveMiB)),
      (this.liveWorkloads = new Tally(live)),
      (this.unsizedWorkloads = new Tally(unsized)),
    ];
    this.storageUsedGiB = new Tally(index.storageUsedGiB);
  }

  /** Undefined for a resource that no node has, since each name that a client makes up would cost a column. */
  extra(resource: string): Tally | undefined {
    if (!this.#extra.has(resource) && this.index.extraCapacity(resource))
      this.#extra.set(resource, new Tally(new Float64Array(this.index.nodeCount)));
    return this.#extra.get(resource);
  }

  /** Adds a charge, or with -1 takes it off. */
  add(charge: Charge, sign: 1 | -1): void {
    const { node, tenant, disks, affinity } = charge;
    for (let at = 0; at < disks.length; at++)
      this.storageUsedGiB.add(disks[at]!.storage, disks[at]!.sizeGiB, sign);
    if (node === undefined) return;
    // The amounts pass through a typed array, since each would otherwise be allocated for its call.
    AMOUNTS[0] = charge.usedCpuCores;
    AMOUNTS[1] = charge.usedMemoryMiB;
    AMOUNTS[2] = charge.reportedMemoryMiB ?? charge.usedMemoryMiB;
    AMOUNTS[3] = charge.allocatedCpuCores;
    AMOUNTS[4] = charge.allocatedMemoryMiB;
    AMOUNTS[5] = charge.promisedCpuCores;
    AMOUNTS[6] = charge.promisedMemoryMiB;
    AMOUNTS[7] = charge.liveWorkloads;
    AMOUNTS[8] = charge.unsizedWorkloads;
    const tallies = this.#ofNodes;
    for (let at = 0; at < tallies.length; at++) tallies[at]!.add(node, AMOUNTS[at]!, sign);
    if (charge.extra !== NO_EXTRA) this.#addExtra(charge.extra, node, sign);
    for (let at = 0; at < affinity.length; at++)
      this.groups.add({ tenant, rule: affinity[at]! }, node, sign);

    const charges = (this.#chargesOn[node] ??= { added: [], lifted: [] });
    const opposite = sign === 1 ? charges.lifted : charges.added;
    // Changes are mostly undone latest first, so the search is short.
    let at = opposite.length - 1;
    while (at >= 0 && opposite[at] !== charge) at--;
    if (at < 0) (sign === 1 ? charges.added : charges.lifted).push(charge);
    else if (at === opposite.length - 1) opposite.pop();
    else opposite[at] = opposite.pop()!;
  }

  /** Counts the groups anew, for an index that differs in its zones or its workloads' rules. */
  regroup(index: SnapshotIndex): void {
    this.groups = groupsOf(index);
    const count = (charges: readonly Charge[], sign: 1 | -1) => {
      for (const { tenant, affinity, node } of charges)
        for (const rule of affinity) this.groups.add({ tenant, rule }, node!, sign);
    };
    for (const { added, lifted } of this.#chargesOn.filter((charges) => charges !== undefined)) {
      count(added, 1);
      count(lifted, -1);
    }
  }

  chargesOn(node: number): NodeCharges {
    return this.#chargesOn[node] ?? NO_CHARGES;
  }

  #addExtra(extra: Charge['extra'], node: number, sign: 1 | -1): void {
    for (const resource in extra) this.extra(resource)?.add(node, extra[resource]!, sign);
  }
}
