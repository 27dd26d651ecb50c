import type { MigrateRequest, WorkloadMove } from '@berth/sdk';
import { passesAll, type Check } from '../../constraints/check.js';
import { demandAt, nodeOf, put, type Demand } from '../../constraints/demand.js';
import type { Purpose } from '../../ledger/move.js';
import type { Partners } from '../../packing/partners.js';
import { bindingChecks, targetsOf } from '../../plan/fit.js';
import { goesByHours, risesOf, risesOfNodes } from '../../state/busy-hours.js';
import { promisedTo } from '../../state/charge.js';
import type { ClusterState } from '../../state/cluster-state.js';
import type { Context, MoveRules } from '../../state/context.js';
import { loadsOf, type Basis } from '../../state/imbalance.js';
import { isLive } from '../../state/snapshot-index.js';
import { costOf } from './cost.js';

/** The load that workloads take along. It reads the snapshot, which is far quicker than making their demands. */
export function loadOf(
  state: ClusterState,
  partners: Partners,
  basis: Basis,
  size: 'cpuCores' | 'memoryMiB',
): number {
  let sum = 0;
  for (let at = 0; at < partners.length; at++) {
    const position = partners[at]!;
    const workload = state.snapshot.workloads[position]!;
    const used = size === 'cpuCores' ? workload.usedCpuCores : workload.usedMemoryMiB;
    const full = size === 'cpuCores' ? workload.cpuCores : workload.memoryMiB;
    const inFull =
      basis === 'sizes' ||
      state.isReserved(position) ||
      (basis === 'allocated' && isLive(workload));
    sum += (inFull ? null : used) ?? full ?? 0;
  }
  return sum;
}

/** The moves that one call to a strategy may make. */
export class OpenMoves implements MoveRules {
  readonly #demands = new Map<number, Demand>();
  /** The workloads that have had their last move. */
  readonly #moved = new Set<number>();

  constructor(
    private readonly context: Context,
    readonly purpose: Purpose,
    /** In the order of their first positions. */
    private readonly movables: readonly Partners[],
    /** By first position: the filter plugins' checks, and any that the question adds. */
    private readonly filters: ReadonlyMap<number, readonly Check[]>,
  ) {}

  request(basis: Basis, maxMigrations: number): MigrateRequest {
    const { context, movables } = this;
    const { state } = context;
    const [counts, amounts] = [
      () => new Int32Array(movables.length),
      () => new Float64Array(movables.length),
    ];
    const [workload, node, migrations] = [counts(), counts(), counts()];
    const [cpuCores, memoryMiB, promisedMemoryMiB, costGiB] = [
      amounts(),
      amounts(),
      amounts(),
      amounts(),
    ];
    const { memory: ceiling = 1 } = context.policy.overcommit;
    movables.forEach((partners, entry) => {
      workload[entry] = partners[0]!;
      node[entry] = state.nodeOf(partners[0]!)!;
      migrations[entry] = partners.length;
      cpuCores[entry] = loadOf(state, partners, basis, 'cpuCores');
      memoryMiB[entry] = loadOf(state, partners, basis, 'memoryMiB');
      for (const position of partners) {
        const cost = costOf(context, position);
        promisedMemoryMiB[entry]! += promisedTo(state.snapshot.workloads[position]!, 'memoryMiB');
        costGiB[entry]! += cost.memoryMiB / 1024 + cost.diskGiB;
      }
    });
    return {
      movables: { workload, node, migrations, cpuCores, memoryMiB, promisedMemoryMiB, costGiB },
      loads: loadsOf(state, basis),
      ...(goesByHours(state, basis) && {
        rises: { nodes: risesOfNodes(state), movables: risesOf(state.index, movables) },
      }),
      overcommit: ceiling === 'unlimited' ? Infinity : ceiling,
      maxMigrations,
      required: this.purpose !== 'balance',
    };
  }

  /** Undefined unless it is on offer and may still move. */
  partnersOf(workload: number): Partners | undefined {
    if (this.#moved.has(workload)) return undefined;
    const { movables } = this;
    let [low, high] = [0, movables.length - 1];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (movables[middle]![0]! < workload) low = middle + 1;
      else high = middle;
    }
    return movables[low]?.[0] === workload ? movables[low] : undefined;
  }

  demandOf(workload: number): Demand | undefined {
    const partners = this.partnersOf(workload);
    if (!partners) return undefined;
    if (!this.#demands.has(workload)) {
      const demand = demandAt(this.context.state, partners);
      this.#demands.set(workload, {
        ...demand,
        filters: this.filters.get(workload) ?? demand.filters,
      });
    }
    return this.#demands.get(workload);
  }

  targets(workload: number): Int32Array {
    const demand = this.demandOf(workload);
    return demand ? targetsOf(this.context, demand, this.purpose) : new Int32Array();
  }

  fits(workload: number, node: number): boolean {
    const { context, purpose } = this;
    const demand = this.demandOf(workload);
    if (!demand || !Number.isInteger(node) || context.state.ready[node] !== 1) return false;
    // Whether a rule gives way depends on the other nodes. In a rebalance none does.
    if (purpose !== 'balance') return this.targets(workload).includes(node);
    return (
      node !== nodeOf(context.state, demand) &&
      passesAll(bindingChecks(context, demand, purpose), node)
    );
  }

  /** The move must fit. */
  apply(move: WorkloadMove): void {
    put(this.context.state, this.demandOf(move.workload)!, move.node);
    this.close(move);
  }

  /** A workload moves once, unless it is only parked. */
  close({ workload, park }: WorkloadMove): void {
    if (park && this.purpose === 'balance') return;
    this.#moved.add(workload);
    this.context.state.onUndo(() => this.#moved.delete(workload));
  }
}
