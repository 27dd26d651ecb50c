import { TIE_TOLERANCE, type ScoreTerm } from '@berth/sdk';
import type { NamedNode } from '../../text/names.js';
import type { SnapshotIndex } from '../../state/snapshot-index.js';

export const STORED_CANDIDATES = 5;

export interface Term {
  readonly name: string;
  readonly weight: number;
  readonly value: number;
  readonly points: number;
}

export interface Candidate extends NamedNode {
  readonly score: number;
  readonly terms: readonly Term[];
}

/** The positions of the `count` highest scores under `ceiling`, and of those that tie with them. */
function shortlist(scores: Float64Array, ceiling: number, count: number) {
  const highest = new Float64Array(count).fill(-Infinity);
  const positions: number[] = [];
  let bar = -Infinity;
  for (let position = 0; position < scores.length; position++) {
    const score = scores[position]!;
    if (score < bar - TIE_TOLERANCE || score >= ceiling) continue;
    positions.push(position);
    if (score <= bar) continue;
    let at = count - 1;
    for (; at > 0 && highest[at - 1]! < score; at--) highest[at] = highest[at - 1]!;
    highest[at] = score;
    bar = highest[count - 1]!;
  }
  return { highest, positions };
}

/** A strategy's verified scores for some nodes. A "position" is one among those nodes. */
export class Scores {
  /** The positions that have been put in order so far. All the others score under `#ceiling`. */
  readonly #ranked: number[] = [];
  #ceiling = Infinity;

  constructor(
    readonly nodes: Int32Array,
    private readonly scores: Float64Array,
    private readonly terms: readonly ScoreTerm[],
    private readonly index: SnapshotIndex,
  ) {}

  /** Best first; among those that tie with the best, lowest id first. Lazy: few are ever needed. */
  *bestFirst(): Generator<number> {
    for (let rank = 0; rank < this.scores.length; rank++) {
      if (rank === this.#ranked.length) this.#rankMore();
      yield this.#ranked[rank]!;
    }
  }

  candidate(position: number): Candidate {
    const node = this.nodes[position]!;
    const [nodeId, nodeName] = [this.index.nodeId(node), this.index.nodeName(node)];
    const candidate = {
      nodeId,
      score: this.scores[position]!,
      terms: this.terms.map(({ name, weight, values, points }) => ({
        name,
        weight,
        value: values[position]!,
        points: points[position]!,
      })),
    };
    return nodeName === nodeId ? candidate : Object.assign(candidate, { nodeName });
  }

  /** From 1. */
  rankOf(position: number): number {
    let rank = 1;
    for (const other of this.bestFirst()) {
      if (other === position) break;
      rank++;
    }
    return rank;
  }

  top(count: number): Candidate[] {
    const candidates: Candidate[] = [];
    if (count <= 0) return candidates;
    for (const position of this.bestFirst()) {
      if (candidates.push(this.candidate(position)) >= count) break;
    }
    return candidates;
  }

  /** One pass over the scores ranks as many as a decision stores. */
  #rankMore(): void {
    const { scores } = this;
    const { highest, positions } = shortlist(scores, this.#ceiling, STORED_CANDIDATES);
    for (const best of highest) {
      if (best >= this.#ceiling || best === -Infinity) continue;
      const floor = best - TIE_TOLERANCE;
      for (const position of positions)
        if (scores[position]! >= floor && scores[position]! < this.#ceiling)
          this.#ranked.push(position);
      this.#ceiling = floor;
    }
  }
}
