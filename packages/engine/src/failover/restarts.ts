// What a node's workloads would need in order to start again elsewhere.
import { compareIds, matchesAffinity, mismatch, unmetLabel } from '@berth/sdk';
import type { Amounts, Constraints, WorkloadSpec } from '@berth/sdk';
import { exclusionChecks } from '../fit/exclusions.js';
import type { Membership } from '../homes/company.js';
import { memoryHeldBy, sumOfAmounts } from '../migrate/migrant.js';
import { fullCharge, sumOf, type Charge } from '../state/charge.js';
import type { ClusterState } from '../state/cluster-state.js';
import { disksByStorage, mayHaveLocalDisks } from '../state/disks.js';
import { needsHome, type SnapshotIndex } from '../state/snapshot-index.js';

export interface Restart {
  readonly id: string;
  readonly cpuCores: number;
  readonly memoryMiB: number;
  readonly usedMemoryMiB: number;
  readonly extra: Amounts;
  readonly memberships: readonly Membership[];
  /** It has rules, so it may have few nodes to choose from. */
  readonly isConstrained: boolean;
  /** Why it belongs to its node, so that no spare room could help it. It follows the id. */
  readonly tie?: string;
  /** Whether its labels, taints, storages and exclusions allow a node, room and groups aside. */
  allows(node: number): boolean;
}

function hasNodeRules({ nodeSelector, nodeAffinity }: Constraints): boolean {
  return nodeAffinity.length + Object.keys(nodeSelector).length > 0;
}

function selectsOneNode({ snapshot }: SnapshotIndex, rules: readonly Constraints[]): boolean {
  if (!rules.some(hasNodeRules)) return false;
  let matches = 0;
  return !snapshot.nodes.some(
    ({ labels }) =>
      rules.every(
        ({ nodeSelector, nodeAffinity }) =>
          !unmetLabel(Object.entries(nodeSelector), labels) &&
          matchesAffinity(nodeAffinity, labels),
      ) && ++matches > 1,
  );
}

/** What it asks of a node and where its disks are, from the snapshot and from how it was placed. */
function rulesOf(state: ClusterState, subject: WorkloadSpec | number, charges: readonly Charge[]) {
  const { index } = state;
  const isLocal = ({ storage }: Charge['disks'][number]) =>
    !index.snapshot.storages[storage]!.shared;
  if (typeof subject !== 'number') {
    const disks = charges.flatMap((charge) => charge.disks);
    const isBound = disks.some(isLocal);
    return { id: subject.name, rules: [subject], disks, isBound, pinned: false, exclusions: [] };
  }
  const workload = state.workloadAt(subject);
  const placed = state.topUpOf(subject)?.workload;
  const tolerations = [...workload.tolerations, ...(placed?.tolerations ?? [])];
  return {
    id: workload.id,
    rules: [workload, ...(placed ? [placed] : [])].map(
      ({ nodeSelector, nodeAffinity, extra, affinity }) => ({
        nodeSelector,
        nodeAffinity,
        tolerations,
        extra,
        affinity,
      }),
    ),
    disks: disksByStorage(index, workload),
    isBound: mayHaveLocalDisks(index, workload),
    pinned: workload.pinned,
    exclusions: exclusionChecks(index, workload),
  };
}

function restartOf(
  state: ClusterState,
  subject: WorkloadSpec | number,
  charges: readonly Charge[],
): Restart {
  const { index, snapshot } = state;
  const { id, rules, disks, isBound, pinned, exclusions } = rulesOf(state, subject, charges);
  const storageIds = disks.map(({ storage }) => snapshot.storages[storage]!.id);
  const extra = sumOfAmounts(...charges.map((charge) => charge.extra));
  const memberships = charges.flatMap(({ tenant, affinity }) =>
    affinity.map((rule) => ({ tenant, rule })),
  );
  const selects = rules.some(hasNodeRules);
  const mindsLabels = selects || index.hasTaints;
  const ties = [
    pinned && 'is pinned',
    isBound && 'has local disks',
    selectsOneNode(index, rules) && 'selects no other node',
  ];
  return {
    id,
    cpuCores: sumOf(charges, 'allocatedCpuCores'),
    memoryMiB: sumOf(charges, 'promisedMemoryMiB'),
    usedMemoryMiB: sumOf(charges, 'usedMemoryMiB'),
    extra,
    memberships,
    isConstrained:
      selects || exclusions.length + memberships.length + Object.keys(extra).length > 0,
    tie: ties.find((tie) => tie !== false),
    allows: (node) =>
      !(mindsLabels && rules.some((asked) => mismatch(asked, snapshot.nodes[node]!))) &&
      storageIds.every((storageId) => index.storageOn(node, storageId) !== undefined) &&
      exclusions.every((check) => check.passes(node)),
  };
}

/** The snapshot's own figures for a workload, in the form in which the ledger adds to them. */
function shownCharge({ snapshot, nodeOf }: SnapshotIndex, position: number): Charge {
  const workload = snapshot.workloads[position]!;
  const sized = {
    ...workload,
    cpuCores: workload.cpuCores ?? 0,
    memoryMiB: workload.memoryMiB ?? 0,
  };
  return {
    ...fullCharge(sized, workload.tenant ?? null, nodeOf[position], []),
    usedMemoryMiB: memoryHeldBy(workload),
  };
}

function listRestarts(state: ClusterState, node: number): Restart[] {
  const { index, snapshot, load } = state;
  const chargesOf = new Map<WorkloadSpec | number, Charge[]>();
  for (const position of index.workloadsOn[node]!)
    if (needsHome(snapshot.workloads[position]!))
      chargesOf.set(position, [shownCharge(index, position)]);

  const departed = new Set<WorkloadSpec | number>();
  const restarts: Restart[] = [];
  for (const [charge, count] of load.chargesOn(node)) {
    const subject = charge.workload ?? charge.brings;
    if (subject === undefined) continue;
    if (count < 0) departed.add(subject);
    else if (typeof subject !== 'number') restarts.push(restartOf(state, subject, [charge]));
    else chargesOf.set(subject, [...(chargesOf.get(subject) ?? []), charge]);
  }
  for (const [subject, charges] of chargesOf)
    if (!departed.has(subject)) restarts.push(restartOf(state, subject, charges));
  return restarts.filter(({ memoryMiB }) => memoryMiB > 0).sort(hardestFirst);
}

/** The order is total, so that the answer never depends on the order in which charges came. */
export function hardestFirst(a: Restart, b: Restart): number {
  return (
    Number(b.isConstrained) - Number(a.isConstrained) ||
    b.memoryMiB - a.memoryMiB ||
    b.usedMemoryMiB - a.usedMemoryMiB ||
    b.cpuCores - a.cpuCores ||
    compareIds(a.id, b.id)
  );
}

/** The restarts of each node, kept for as long as the node has the same charges. */
export class Restarts {
  static readonly #ofLoad = new WeakMap<object, Restarts>();
  readonly #known: { charges: ReadonlyMap<Charge, number>; restarts: Restart[] }[] = [];

  readonly index: SnapshotIndex;

  private constructor(private readonly state: ClusterState) {
    this.index = state.index;
  }

  static of(state: ClusterState): Restarts {
    const known = Restarts.#ofLoad.get(state.load);
    if (known?.index === state.index) return known;
    const fresh = new Restarts(state);
    Restarts.#ofLoad.set(state.load, fresh);
    return fresh;
  }

  /** With `keep` false, the list is for a change that is only being tried, and is not worth keeping. */
  on(node: number, keep = true): readonly Restart[] {
    const charges = this.state.load.chargesOn(node);
    const known = this.#known[node];
    if (known && areSame(known.charges, charges)) return known.restarts;
    const restarts = listRestarts(this.state, node);
    if (keep) this.#known[node] = { charges: new Map(charges), restarts };
    return restarts;
  }
}

function areSame(a: ReadonlyMap<Charge, number>, b: ReadonlyMap<Charge, number>): boolean {
  if (a.size !== b.size) return false;
  for (const [charge, count] of a) if (b.get(charge) !== count) return false;
  return true;
}

/** Why a new workload would belong to the node that `charge` puts it on, if it would. */
export function tieOf(state: ClusterState, workload: WorkloadSpec, charge: Charge) {
  return restartOf(state, workload, [charge]).tie;
}
