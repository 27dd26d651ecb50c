import { HOURS, PROMISED, RESOURCES, weightOf, type Cluster } from './cluster.js';

const WIDTH = RESOURCES.length;
/** Among plans with much the same peak, this prefers the one that leaves the other loads lower. */
const OTHER_LOADS = 0.03;
/** Below this load no limit can be what keeps a movable off a node, so a rule must be. */
const SURELY_ROOM = 0.85;

/** What is known of whether an item fits a node. `Later` is that it might, once something has left there. */
const Fit = { Unknown: 0, Now: 1, Later: 2, Never: 3 };

/**
 * Where the movables of a few nodes might end up, in arrays of its own, so that a change takes nanoseconds.
 * Nodes and items are numbered from 0 here; `nodes` and `movables` give their positions in the cluster.
 */
export class Arrangement {
  readonly movables: readonly number[];
  /** By node, its items at the start. */
  readonly itemsOn: readonly (readonly number[])[];
  /** By item. */
  readonly source: Int32Array;
  readonly at: Int32Array;
  /** The items that are not on their source, in no order. */
  readonly moved: number[] = [];
  /** By node, its highest load. */
  readonly highest: Float64Array;
  migrations = 0;

  readonly #loads: Float64Array;
  readonly #startLoads: Float64Array;
  /** As in `Cluster.rises`, but by this arrangement's nodes. They are empty when no hours are known. */
  #rises: Float64Array[] = [];
  readonly #startRises: Float64Array[];
  /** By node, its highest load that is really in use. */
  readonly #highestUse: Float64Array;
  readonly #perUnit: Float64Array;
  readonly #sizes: Float64Array;
  readonly #costs: Float64Array;
  readonly #counts: Int32Array;
  readonly #weights: Float64Array;
  readonly #fits: Uint8Array;
  readonly #departures: Int32Array;
  readonly #startPeak: number;
  readonly #startPeakOfUse: number;
  #cost = 0;
  #weight = 0;

  /** `floor` is the peak of the nodes that are left out. */
  constructor(
    private readonly cluster: Cluster,
    readonly nodes: readonly number[],
    readonly floor: number,
  ) {
    const movablesOn = nodes.map((node) => cluster.movablesOn(node));
    const byResource = (
      rows: readonly number[],
      valueOf: (row: number, resource: number) => number,
    ) =>
      Float64Array.from({ length: rows.length * WIDTH }, (_, at) =>
        valueOf(rows[Math.floor(at / WIDTH)]!, at % WIDTH),
      );
    let count = 0;
    this.movables = movablesOn.flat();
    this.itemsOn = movablesOn.map((movables) => movables.map(() => count++));
    this.source = Int32Array.from(movablesOn.flatMap((movables, node) => movables.map(() => node)));
    this.at = this.source.slice();
    this.#startLoads = byResource(nodes, (node, resource) => cluster.loadNow(node, resource));
    this.#startRises = cluster.rises.nodes.map((rises) =>
      Float64Array.from(
        nodes.flatMap((node) => [...rises.subarray(node * HOURS, (node + 1) * HOURS)]),
      ),
    );
    this.#highestUse = new Float64Array(nodes.length);
    this.#loads = this.#startLoads.slice();
    this.#perUnit = byResource(nodes, (node, resource) => cluster.perUnit[resource]![node]!);
    this.#sizes = byResource(
      this.movables,
      (movable, resource) => cluster.sizes[resource]![movable]!,
    );
    this.#costs = Float64Array.from(this.movables, (movable) => cluster.cost(movable));
    this.#counts = Int32Array.from(
      this.movables,
      (movable) => cluster.request.movables.migrations[movable]!,
    );
    this.#fits = new Uint8Array(count * nodes.length);
    this.#departures = new Int32Array(nodes.length);
    [this.#startPeak, this.#startPeakOfUse] = [cluster.peak(), cluster.peak(true)];
    this.highest = new Float64Array(nodes.length);
    this.#weights = new Float64Array(nodes.length);
    this.restore([]);
  }

  /** Goes back to the start, to the last bit, and then puts each item on its node. */
  restore(places: readonly (readonly [item: number, node: number])[]): void {
    for (const item of this.moved.splice(0)) this.at[item] = this.source[item]!;
    this.#loads.set(this.#startLoads);
    this.#rises = this.#startRises.map((rises) => rises.slice());
    this.#departures.fill(0);
    this.#weights.fill(0);
    [this.migrations, this.#cost, this.#weight] = [0, 0, 0];
    for (let node = 0; node < this.nodes.length; node++) this.#shift(0, node, 0);
    for (const [item, node] of places) this.put(item, node);
  }

  places(): [item: number, node: number][] {
    return this.moved
      .map((item): [number, number] => [item, this.at[item]!])
      .sort(([a], [b]) => a - b);
  }

  put(item: number, node: number): void {
    const from = this.at[item]!;
    const source = this.source[item]!;
    if (from === node) return;
    this.#shift(item, from, -1);
    this.#shift(item, node, 1);
    this.at[item] = node;
    const sign = from === source ? 1 : node === source ? -1 : 0;
    this.migrations += sign * this.#counts[item]!;
    this.#cost += sign * this.#costs[item]!;
    this.#departures[source]! += sign;
    if (sign === 1) this.moved.push(item);
    else if (sign === -1) {
      this.moved[this.moved.indexOf(item)] = this.moved.at(-1)!;
      this.moved.pop();
    }
  }

  peak(): number {
    let peak = this.floor;
    for (let node = 0; node < this.highest.length; node++)
      if (this.highest[node]! > peak) peak = this.highest[node]!;
    return peak;
  }

  /** All that is to be lowered apart from the peak: what the moves cost, and a little of the other loads. */
  rest(): number {
    return this.#cost + OTHER_LOADS * this.#weight;
  }

  /** False if some use has passed the peak at the start, which lowering a promise could bring about. */
  keepsUseDown(): boolean {
    return this.#highestUse.every((load) => load <= this.#startPeakOfUse + 1e-12);
  }

  /** False when a move is known not to fit. Only making the moves in order can show that all of them do. */
  mayFit(): boolean {
    for (const item of this.moved) {
      const fit = this.#fitOf(item, this.at[item]!);
      if (fit === Fit.Never || (fit === Fit.Later && this.#departures[this.at[item]!] === 0))
        return false;
    }
    return true;
  }

  forbid(item: number, node: number): void {
    this.#fits[item * this.nodes.length + node] = Fit.Never;
  }

  #fitOf(item: number, node: number): number {
    const at = item * this.nodes.length + node;
    if (this.#fits[at] === Fit.Unknown) {
      const { cluster } = this;
      const [movable, target] = [this.movables[item]!, this.nodes[node]!];
      const { promisedMemoryMiB, memoryMiB } = cluster.view.nodes;
      const promised =
        (promisedMemoryMiB[target]! + cluster.sizes[PROMISED][movable]!) /
        memoryMiB[target]! /
        cluster.request.overcommit;
      const loads = RESOURCES.map((_, resource) => cluster.load(target, resource, movable, 1));
      const hasRoom = Math.max(promised, ...loads) < SURELY_ROOM;
      this.#fits[at] = cluster.view.whatIf.fits(cluster.change(movable, target))
        ? Fit.Now
        : hasRoom
          ? Fit.Never
          : Fit.Later;
    }
    return this.#fits[at]!;
  }

  #shift(item: number, node: number, sign: number): void {
    const loads = this.#loads;
    let highest = 0;
    let weight = 0;
    for (let resource = 0; resource < WIDTH; resource++) {
      const at = node * WIDTH + resource;
      if (sign !== 0)
        loads[at]! += sign * this.#sizes[item * WIDTH + resource]! * this.#perUnit[at]!;
      let load = loads[at]!;
      if (resource < this.#rises.length)
        load += this.#shiftRises(item, node, resource, sign) * this.#perUnit[at]!;
      if (resource === PROMISED) this.#highestUse[node] = highest;
      if (load > highest) highest = load;
      weight += weightOf(load, this.#startPeak);
    }
    this.highest[node] = highest;
    this.#weight += weight - this.#weights[node]!;
    this.#weights[node] = weight;
  }

  /** Returns by how much the node's busiest hour then exceeds its use now. */
  #shiftRises(item: number, node: number, resource: number, sign: number): number {
    const ofNodes = this.#rises[resource]!;
    const ofMovables = this.cluster.rises.movables[resource]!;
    const first = (this.movables[item] ?? 0) * HOURS;
    let most = 0;
    for (let hour = 0; hour < HOURS; hour++) {
      const rise = (ofNodes[node * HOURS + hour]! += sign * ofMovables[first + hour]!);
      if (rise > most) most = rise;
    }
    return most;
  }
}
