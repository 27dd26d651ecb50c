import type { ClusterView, Column, HourlyRises, MigrateRequest, WorkloadMove } from '@berth/sdk';

export const RESOURCES = ['CPU', 'memory', 'promised memory'] as const;
export const CPU = 0;
export const PROMISED = 2;

export const HOURS = 24;

/** A move that copies this much has to gain twice `minGain`. */
const DOUBLING_GIB = 64;

/** Columns by resource. */
type ByResource<Values> = readonly [Values, Values, Values];

/** The request as loads from 0 to 1, and the plan so far. A movable is a position in the request's `movables`. */
export class Cluster {
  readonly moves: WorkloadMove[] = [];
  /** The nodes that count, ascending. */
  readonly nodes: readonly number[];
  /** By movable. */
  readonly sizes: ByResource<Column>;
  /** By node, the load that one unit adds. */
  readonly perUnit: ByResource<Float64Array>;
  /** The load that every node would have if the cluster were even. */
  readonly means: ByResource<number>;
  /** How many migrations the plan may still take. */
  budget: number;

  /** By node. These follow the moves. */
  readonly #used: ByResource<Column>;
  /** For CPU and memory, by node or movable and then by hour: what its usual use adds to its use now. */
  readonly rises: { readonly nodes: Float64Array[]; readonly movables: Column[] };
  readonly #moved = new Set<number>();
  #movablesOn: number[][] | undefined;

  constructor(
    readonly view: ClusterView,
    readonly request: MigrateRequest,
    readonly minGain: number,
  ) {
    const { loads, movables, rises, overcommit, maxMigrations } = request;
    const { cpuCores, memoryMiB, promisedMemoryMiB } = view.nodes;
    this.nodes = Array.from(loads.counted, (_, node) => node).filter(
      (node) => loads.counted[node] === 1,
    );
    this.budget = maxMigrations;
    this.#used = [loads.cpuCores, loads.memoryMiB, promisedMemoryMiB];
    this.sizes = [movables.cpuCores, movables.memoryMiB, movables.promisedMemoryMiB];

    const both = (hourly?: HourlyRises) => (hourly ? [hourly.cpuCores, hourly.memoryMiB] : []);
    this.rises = {
      nodes: both(rises?.nodes).map((column) => Float64Array.from(column)),
      movables: both(rises?.movables),
    };

    const sum = (column: Column) => this.nodes.reduce((total, node) => total + column[node]!, 0);
    const [cpu, memory] = [cpuCores, memoryMiB].map((totals, resource) => {
      const hours = new Float64Array(HOURS);
      this.rises.nodes[resource]?.forEach((rise, at) => {
        if (loads.counted[Math.floor(at / HOURS)] === 1) hours[at % HOURS]! += rise;
      });
      return (sum(this.#used[resource]!) + Math.max(0, ...hours)) / sum(totals);
    }) as [number, number];
    // Promises often run far above use. They are scaled down to its level, so that they never hide a node that is really short.
    const promised = sum(promisedMemoryMiB) / sum(memoryMiB);
    const scale = Math.min(1 / overcommit, Math.max(cpu, memory) / promised || 0);
    const inverse = (totals: Column, factor = 1) =>
      Float64Array.from(totals, (total) => (total > 0 ? factor / total : 0));
    this.perUnit = [inverse(cpuCores), inverse(memoryMiB), inverse(memoryMiB, scale)];
    this.means = [cpu, memory, promised * scale];
  }

  loadNow(node: number, resource: number): number {
    return this.#used[resource]![node]! * this.perUnit[resource]![node]!;
  }

  /** Now or in the node's busiest hour, whichever is higher. `sign` adds a movable, or with -1 takes it off. */
  load(node: number, resource: number, movable = 0, sign = 0): number {
    const perUnit = this.perUnit[resource]![node]!;
    const share = sign && sign * this.sizes[resource]![movable]! * perUnit;
    const now = this.loadNow(node, resource) + share;
    if (resource >= this.rises.nodes.length) return now;
    const [ofNodes, ofMovables] = [this.rises.nodes[resource]!, this.rises.movables[resource]!];
    let most = 0;
    for (let hour = 0; hour < HOURS; hour++) {
      const rise = ofNodes[node * HOURS + hour]! + sign * ofMovables[movable * HOURS + hour]!;
      if (rise > most) most = rise;
    }
    return now + most * perUnit;
  }

  /** The resource of which a node has the highest load. Use goes before an equal promise. */
  tightest(node: number): number {
    let found = 0;
    for (let resource = 1; resource < RESOURCES.length; resource++)
      if (this.load(node, resource) > this.load(node, found) + 1e-9) found = resource;
    return found;
  }

  highest(node: number): number {
    return Math.max(this.load(node, 0), this.load(node, 1), this.load(node, 2));
  }

  /** The highest load of all, or with `ofUse` the highest that is really in use. */
  peak(ofUse = false): number {
    let peak = 0;
    for (const node of this.nodes)
      peak = Math.max(
        peak,
        ofUse ? Math.max(this.load(node, 0), this.load(node, 1)) : this.highest(node),
      );
    return peak;
  }

  /** What a move has to gain. */
  cost(movable: number): number {
    const { migrations, costGiB } = this.request.movables;
    return this.minGain * (migrations[movable]! + costGiB[movable]! / DOUBLING_GIB);
  }

  /** The movables of a node that the plan has not moved. */
  movablesOn(node: number): number[] {
    if (!this.#movablesOn) {
      const { node: sources } = this.request.movables;
      this.#movablesOn = Array.from(this.request.loads.counted, () => []);
      for (let movable = 0; movable < sources.length; movable++)
        this.#movablesOn[sources[movable]!]!.push(movable);
    }
    return this.#movablesOn[node]!.filter((movable) => !this.#moved.has(movable));
  }

  change(movable: number, node: number, park = false) {
    return {
      type: 'move',
      workload: this.request.movables.workload[movable]!,
      node,
      park,
    } as const;
  }

  /** Adds a move that fits to the plan. */
  move(movable: number, node: number, reason: string, park = false): void {
    const change = this.change(movable, node, park);
    this.rises.nodes.forEach((ofNodes, resource) => {
      const source = this.view.whatIf.nodeOf(change.workload);
      for (let hour = 0; hour < HOURS; hour++) {
        const rise = this.rises.movables[resource]![movable * HOURS + hour]!;
        ofNodes[source * HOURS + hour]! -= rise;
        ofNodes[node * HOURS + hour]! += rise;
      }
    });
    this.view.whatIf.apply(change);
    this.moves.push({ workload: change.workload, node, reason, ...(park && { park }) });
    this.#moved.add(movable);
    this.budget -= this.request.movables.migrations[movable]!;
  }

  nodeName(node: number): string {
    const { id, name = id } = this.view.snapshot.nodes[node]!;
    return name;
  }

  workloadName(movable: number): string {
    return this.view.snapshot.workloads[this.request.movables.workload[movable]!]!.name;
  }

  /** The reason for a move off a node, given before it is made. */
  relief(node: number, resource = this.tightest(node)): string {
    return `It relieves ${this.nodeName(node)}'s ${RESOURCES[resource]}.`;
  }
}

/**
 * How much a load weighs: its eighth power, scaled so that a point off `peak` weighs one point. A point
 * off a load of 85% of the peak then weighs a third of that, and one off half the peak next to nothing.
 */
export function weightOf(load: number, peak: number): number {
  const square = (load / peak) * (load / peak);
  return (square * square * square * square * peak) / 8;
}
