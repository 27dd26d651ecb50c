import type { Column } from '@berth/sdk';

export interface MovingResource {
  /** By node. */
  readonly used: Column;
  readonly total: Column;
  /** By movable: the node that it is on, and what it takes along. */
  readonly source: Column;
  readonly amount: Column;
}

/** What one criterion reads over all the candidates. */
export class Survey {
  best = Infinity;
  worst = -Infinity;
  /** Of 1 + value. */
  sumOfSquares = 0;
  /** Each movable's best value; Infinity when it has no target. */
  readonly bestOf: Float64Array;

  constructor(movables: number) {
    this.bestOf = new Float64Array(movables).fill(Infinity);
  }

  add(movable: number, best: number, worst: number, sumOfSquares: number): void {
    this.bestOf[movable] = best;
    this.best = Math.min(this.best, best);
    this.worst = Math.max(this.worst, worst);
    this.sumOfSquares += sumOfSquares;
  }
}

/**
 * One resource's two criteria after a move, in constant time per candidate. The typical load is
 * given as its change: moves alter it so little that the value itself would round their gaps away.
 */
export class MoveCriteria {
  readonly typical: Survey;
  readonly peak: Survey;
  readonly #resource: MovingResource;
  /** Both 0 on a node that does not count. */
  readonly #load: Float64Array;
  readonly #perUnit: Float64Array;
  readonly #perNode: number;
  readonly #meanSquare: number;
  readonly #busiest: number;
  readonly #highest: number;
  readonly #secondHighest: number;

  constructor(counted: Int32Array, resource: MovingResource) {
    const { used, total, amount } = resource;
    const load = new Float64Array(total.length);
    const perUnit = new Float64Array(total.length);
    let [squares, busiest, highest, secondHighest] = [0, -1, 0, 0];
    for (const node of counted) {
      const share = used[node]! / total[node]!;
      load[node] = share;
      perUnit[node] = 1 / total[node]!;
      squares += share * share;
      secondHighest = Math.max(secondHighest, Math.min(share, highest));
      if (share > highest) [busiest, highest] = [node, share];
    }
    this.typical = new Survey(amount.length);
    this.peak = new Survey(amount.length);
    this.#resource = resource;
    this.#load = load;
    this.#perUnit = perUnit;
    this.#perNode = 1 / counted.length;
    this.#meanSquare = squares / counted.length;
    this.#busiest = busiest;
    this.#highest = highest;
    this.#secondHighest = secondHighest;
  }

  /** Adds a movable's candidates, at least one, to both surveys. This is the search's hot loop. */
  survey(movable: number, targets: Column): void {
    const load = this.#load;
    const perUnit = this.#perUnit;
    const perNode = this.#perNode;
    const amount = this.#resource.amount[movable]!;
    const relief = this.#relief(movable);
    const meanSquare = this.#meanSquare + relief * perNode;
    const otherPeak = this.#peakWithout(movable);
    const count = targets.length;

    let leastGrowth = Infinity;
    let mostGrowth = -Infinity;
    let leastLoad = Infinity;
    let mostLoad = otherPeak;
    let typicalSquares = 0;
    let peakExcess = 0;
    for (let position = 0; position < count; position++) {
      const node = targets[position]!;
      const before = load[node]!;
      const added = amount * perUnit[node]!;
      const after = before + added;
      const growth = added * (before + after);
      // Rounding can leave a square just below 0.
      const typical = 1 + Math.sqrt(Math.abs(meanSquare + growth * perNode));
      typicalSquares += typical * typical;
      if (growth < leastGrowth) leastGrowth = growth;
      if (growth > mostGrowth) mostGrowth = growth;
      if (after < leastLoad) leastLoad = after;
      if (after > otherPeak) {
        peakExcess += (after - otherPeak) * (2 + after + otherPeak);
        if (after > mostLoad) mostLoad = after;
      }
    }

    const best = this.#typicalChange(relief + leastGrowth);
    this.typical.add(movable, best, this.#typicalChange(relief + mostGrowth), typicalSquares);
    const peakSquares = count * (1 + otherPeak) * (1 + otherPeak) + peakExcess;
    this.peak.add(movable, Math.max(otherPeak, leastLoad), mostLoad, peakSquares);
  }

  typicalAfter(movable: number, node: number): number {
    const before = this.#load[node]!;
    const added = this.#loadOn(node, movable);
    return this.#typicalChange(this.#relief(movable) + added * (before + (before + added)));
  }

  peakAfter(movable: number, node: number): number {
    return Math.max(this.#peakWithout(movable), this.#load[node]! + this.#loadOn(node, movable));
  }

  #loadOn(node: number, movable: number): number {
    return this.#resource.amount[movable]! * this.#perUnit[node]!;
  }

  /** What its leaving does to the sum of squared loads. */
  #relief(movable: number): number {
    const source = this.#resource.source[movable]!;
    // A node's figures can lag behind its workloads', but its load never falls below 0.
    const released = Math.min(this.#loadOn(source, movable), this.#load[source]!);
    return released * (released - 2 * this.#load[source]!);
  }

  /** The highest load once it has left. Its target's can only rise, so the top two are enough. */
  #peakWithout(movable: number): number {
    const source = this.#resource.source[movable]!;
    if (source !== this.#busiest) return this.#highest;
    return Math.max(this.#secondHighest, this.#highest - this.#loadOn(source, movable));
  }

  /** √a − √b, as (a − b) / (√a + √b), which does not cancel. */
  #typicalChange(squaresChange: number): number {
    const change = squaresChange * this.#perNode;
    if (change === 0) return 0;
    return change / (Math.sqrt(Math.abs(this.#meanSquare + change)) + Math.sqrt(this.#meanSquare));
  }
}
