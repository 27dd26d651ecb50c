// A snapshot with its use as a schedule judges it. A node's is rebuilt from its workloads'.
import type { Node, Snapshot, Workload } from '@berth/sdk';
import type { PlannedMove } from '../ledger/move.js';
import { RESOURCES, type Resource } from '../state/peak.js';
import { HOURS, type Series } from '../state/series.js';
import { isMeasured, type UseHistory } from '../state/smoothing.js';

const USED = { cpu: 'usedCpuCores', memory: 'usedMemoryMiB' } as const;
const SIZE = { cpu: 'cpuCores', memory: 'memoryMiB' } as const;
/** A node is above its usual use once it passes that by this share of its size. Less is noise. */
const RISE = 0.05;
/** The share of the high loads that each move has to take off the nodes that its plan touches. */
const LEAST_RELIEF = 0.02;

/** One resource of one node. */
interface Sums {
  /** By hour of the day, what the workloads that it has now usually take. */
  readonly hours: Float64Array;
  /** What they take now. The other figures include the host's own use. */
  present: number;
  average: number;
  steady: number;
  usual: number;
  busyHour: number;
  /** Some hour of some workload is known. */
  isKnown: boolean;
}

/** A VM that has been made smaller cannot use what it once did. A container may pass its size. */
function ceilingOf(workload: Workload, resource: Resource, { steady }: Series): number {
  const size = workload.kind === 'vm' ? workload[SIZE[resource]] : null;
  return Math.max(steady, size ?? Infinity);
}

export class JudgedUse {
  readonly #sums = new Map<string, Record<Resource, Sums>>();
  /** The place of the percentile among the hours of the day, in ascending order. */
  readonly #rank: number;
  readonly #hours = new Float64Array(HOURS);

  constructor(
    private readonly snapshot: Snapshot,
    private readonly history: UseHistory,
    /** Undefined when only the averages count. */
    private readonly percentile: number | undefined,
  ) {
    this.#rank = Math.max(0, Math.ceil((HOURS * (percentile ?? 0)) / 100) - 1);
    for (const [nodeId, { cpu, memory }] of history.overheads) {
      const start = ({ average, steady }: Series) => ({
        hours: new Float64Array(HOURS),
        present: 0,
        average,
        steady,
        usual: 0,
        busyHour: 0,
        isKnown: false,
      });
      this.#sums.set(nodeId, { cpu: start(cpu), memory: start(memory) });
    }
    for (const workload of snapshot.workloads) if (this.#counts(workload)) this.#add(workload);

    // Guests are summed hour by hour first, since those of the day and of the night share no peak.
    for (const node of snapshot.nodes) {
      if (!isMeasured(node)) continue;
      for (const resource of RESOURCES) {
        const sums = this.#sumsOf(node.id, resource);
        const busy = sums.hours.toSorted()[this.#rank]!;
        sums.busyHour = sums.hours.indexOf(busy);
        const overhead = Math.min(
          history.overheads.get(node.id)![resource].steady,
          node[USED[resource]] - sums.present,
        );
        sums.usual = busy + overhead;
      }
    }
  }

  /** Whether any hours are known yet. */
  get hasUsual(): boolean {
    return [...this.#sums.values()].some(({ cpu }) => cpu.isKnown);
  }

  /** With each node at its average. It serves only to test the triggers, which look at no workload's use. */
  averaged(): Snapshot {
    return this.#withNodes((node, resource) => this.#sumsOf(node.id, resource).average);
  }

  /** The same with each node in its busy hours. */
  usual(): Snapshot {
    return this.#withNodes((node, resource) => this.#usualOf(node, resource));
  }

  /** What a plan is made on: the busy hours, or the average without spikes where that is higher. */
  forPlanning(): Snapshot {
    const nodes = new Map(this.snapshot.nodes.map((node) => [node.id, node]));
    const measured = this.snapshot.nodes.filter(isMeasured);
    const meanOf = (resource: Resource) =>
      measured.reduce((sum, node) => sum + this.#loadOf(node, resource), 0) / measured.length;
    const means = { cpu: meanOf('cpu'), memory: meanOf('memory') };

    const workloads = this.snapshot.workloads.map((workload) => {
      if (!this.#counts(workload)) return workload;
      const node = nodes.get(workload.nodeId)!;
      const use = (resource: Resource) => {
        const { steady } = this.history.workloads.get(workload.id)![resource];
        if (this.percentile === undefined) return steady;
        const [hours, hasRisen] = [
          this.#hoursOf(workload, resource),
          this.#hasRisen(node, resource),
        ];
        // On a hot node it counts for what its leaving would free, and elsewhere for its own busy hours.
        if (this.#loadOf(node, resource) > means[resource])
          return hasRisen ? steady : hours[this.#sumsOf(node.id, resource).busyHour]!;
        return Math.max(hours.sort()[this.#rank]!, hasRisen ? steady : 0);
      };
      return { ...workload, usedCpuCores: use('cpu'), usedMemoryMiB: use('memory') };
    });
    return { ...this.#withNodes((node, resource) => this.#judged(node, resource)), workloads };
  }

  /** A strategy sees one figure for a workload, so its moves may only shift a peak to another hour. */
  isRelievedBy(moves: readonly PlannedMove[]): boolean {
    const targets = new Map(moves.map(({ workloadId, toNodeId }) => [workloadId, toNodeId]));
    const touched = new Set(moves.flatMap(({ fromNodeId, toNodeId }) => [fromNodeId, toNodeId]));
    const before = this.snapshot.nodes.filter(isMeasured).filter(({ id }) => touched.has(id));
    const after = new Map(before.map((node) => [node.id, { ...node }]));
    const workloads = this.snapshot.workloads
      .filter((workload) => after.has(workload.nodeId) && this.#counts(workload))
      .map((workload) => {
        const nodeId = targets.get(workload.id) ?? workload.nodeId;
        for (const used of Object.values(USED)) {
          after.get(workload.nodeId)![used] -= workload[used]!;
          after.get(nodeId)![used] += workload[used]!;
        }
        return { ...workload, nodeId };
      });
    const nodes = [...after.values()];
    const moved = new JudgedUse(
      { ...this.snapshot, nodes, workloads },
      this.history,
      this.percentile,
    );
    return moved.#pressureOn(nodes) < (1 - LEAST_RELIEF) ** moves.length * this.#pressureOn(before);
  }

  #pressureOn(nodes: readonly Node[]): number {
    const loads = nodes.flatMap((node) =>
      RESOURCES.map((resource) => this.#loadOf(node, resource)),
    );
    return loads.reduce((sum, load) => sum + load ** 8, 0) ** (1 / 8);
  }

  #loadOf(node: Node, resource: Resource): number {
    return this.#judged(node, resource) / (node[SIZE[resource]] ?? Infinity);
  }

  #judged(node: Node, resource: Resource): number {
    const { steady, usual } = this.#sumsOf(node.id, resource);
    return this.#hasRisen(node, resource) ? steady : usual;
  }

  /** Whether a node is judged by its busy hours, and not just by what it is doing now. */
  goesByHours(node: Node): boolean {
    if (!this.#sums.get(node.id)?.cpu.isKnown) return false;
    const isResting = (resource: Resource) =>
      this.#usualOf(node, resource) > node[USED[resource]]! + RISE * node[SIZE[resource]]!;
    return (
      RESOURCES.some(isResting) || !RESOURCES.some((resource) => this.#hasRisen(node, resource))
    );
  }

  #hasRisen(node: Node, resource: Resource): boolean {
    const { steady, usual, isKnown } = this.#sumsOf(node.id, resource);
    if (!isKnown) return true;
    return Math.min(steady, node[USED[resource]]!) > usual + RISE * node[SIZE[resource]]!;
  }

  #usualOf(node: Node, resource: Resource): number {
    return this.#sumsOf(node.id, resource).usual;
  }

  #sumsOf(nodeId: string, resource: Resource): Sums {
    return this.#sums.get(nodeId)![resource];
  }

  #counts(workload: Workload): boolean {
    return workload.state === 'running' && isMeasured(workload) && this.#sums.has(workload.nodeId);
  }

  #add(workload: Workload): void {
    for (const resource of RESOURCES) {
      const series = this.history.workloads.get(workload.id)![resource];
      const sums = this.#sumsOf(workload.nodeId, resource);
      sums.present += workload[USED[resource]]!;
      sums.average += series.average;
      sums.steady += series.steady;
      if (this.percentile === undefined) continue;
      const hours = this.#hoursOf(workload, resource);
      for (let hour = 0; hour < HOURS; hour++) {
        sums.hours[hour]! += hours[hour]!;
        sums.isKnown ||= series.hours[hour] !== 0;
      }
    }
  }

  /** In an hour that is not known yet, it is taken to do what it does now. The next call overwrites the result. */
  #hoursOf(workload: Workload, resource: Resource): Float64Array {
    const series = this.history.workloads.get(workload.id)![resource];
    const ceiling = ceilingOf(workload, resource, series);
    const present = Math.min(series.steady, workload[USED[resource]]!);
    for (let hour = 0; hour < HOURS; hour++)
      this.#hours[hour] = Math.min(ceiling, series.usualAt(hour) ?? present);
    return this.#hours;
  }

  #withNodes(use: (node: Node, resource: Resource) => number): Snapshot {
    const nodes = this.snapshot.nodes.map((node) =>
      this.#sums.has(node.id)
        ? {
            ...node,
            usedCpuCores: Math.max(0, use(node, 'cpu')),
            usedMemoryMiB: Math.max(0, use(node, 'memory')),
          }
        : node,
    );
    return { ...this.snapshot, nodes };
  }
}
