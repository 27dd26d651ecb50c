import { TIE_TOLERANCE, type Ranking, type ScoreTerm } from '@berth/sdk';
import type { Fit } from '../fit/fit.js';
import { printable } from '../format.js';
import { PluginFailure, readAnswer, type Choice, type Runner } from '../runner.js';
import type { Scene } from '../scene.js';

const SCORE_SLACK = 1e-9;
const MAX_TERMS = 32;

export interface Term {
  readonly name: string;
  readonly weight: number;
  readonly value: number;
  readonly points: number;
}

export interface Candidate {
  readonly nodeId: string;
  readonly score: number;
  readonly terms: readonly Term[];
}

/** A strategy's verified scores for some nodes. A "position" is one among those nodes. */
export class Scores {
  constructor(
    readonly nodes: Int32Array,
    private readonly scores: Float64Array,
    private readonly terms: readonly ScoreTerm[],
    private readonly nodeId: (node: number) => string,
  ) {}

  /** Best first; among those that tie with the best, lowest id first. Lazy: few are ever needed. */
  *bestFirst(): Generator<number> {
    const { scores } = this;
    for (let ceiling = Infinity; ;) {
      let best = -Infinity;
      for (const score of scores) if (score > best && score < ceiling) best = score;
      if (best === -Infinity) return;
      const floor = best - TIE_TOLERANCE;
      for (let position = 0; position < scores.length; position++) {
        if (scores[position]! >= floor && scores[position]! < ceiling) yield position;
      }
      ceiling = floor;
    }
  }

  candidate(position: number): Candidate {
    return {
      nodeId: this.nodeId(this.nodes[position]!),
      score: this.scores[position]!,
      terms: this.terms.map(({ name, weight, values, points }) => ({
        name,
        weight,
        value: values[position]!,
        points: points[position]!,
      })),
    };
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
}

/** A copy, so that the plugin cannot change it later. Undefined unless it is `length` finite numbers. */
function finiteColumn(column: ArrayLike<number> | undefined, length: number) {
  if (column?.length !== length) return undefined;
  const copy = new Float64Array(length);
  for (let position = 0; position < length; position++) {
    const value = column[position]!;
    if (!Number.isFinite(value)) return undefined;
    copy[position] = value;
  }
  return copy;
}

function verify(strategy: Choice, ranking: Partial<Ranking> | undefined, count: number) {
  const fail = (problem: string) => new PluginFailure('strategy', strategy, problem);
  const scores = finiteColumn(ranking?.scores, count);
  if (!scores) throw fail(`did not return a finite score for each of the ${count} candidates`);
  for (let position = 0; position < count; position++) {
    const score = scores[position]!;
    if (score < -SCORE_SLACK || score > 1 + SCORE_SLACK) {
      throw fail(`returned the score ${score}; scores run from 0 to 1`);
    }
    scores[position] = Math.min(1, Math.max(0, score));
  }

  const given: unknown = ranking?.terms ?? [];
  if (!Array.isArray(given) || given.length > MAX_TERMS) {
    throw fail(`did not return its terms as a list of at most ${MAX_TERMS}`);
  }
  const terms = Array.from(given, (term: Partial<ScoreTerm> | undefined): ScoreTerm => {
    const { name, weight = NaN } = term ?? {};
    const values = finiteColumn(term?.values, count);
    const points = finiteColumn(term?.points, count);
    if (typeof name === 'string' && Number.isFinite(weight) && values && points) {
      return { name: printable(name), weight, values, points };
    }
    throw fail('returned a term without a name, a weight, or a value and points per candidate');
  });
  return { scores, terms };
}

function freeStorage({ disks }: Fit, nodes: Int32Array): Float64Array {
  const fractions = new Float64Array(nodes.length);
  for (let position = 0; position < nodes.length; position++) {
    const storage = disks.mainStorage(nodes[position]!);
    if (storage !== undefined) fractions[position] = disks.freeFraction(storage);
  }
  return fractions;
}

/** Has the strategy score `nodes`, and checks its answer. It never names a node, so none can be wrong. */
export async function rank(
  scene: Scene,
  { runner, strategy }: { runner: Runner; strategy: Choice },
  fit: Fit,
  nodes: Int32Array,
): Promise<Scores> {
  const { index, snapshot, ready, load } = scene.state;
  // Only a workload that takes no more where it is gets this far on such a node, which no strategy expects.
  const [only = -1] = nodes.length === 1 ? nodes : [];
  if (ready[only] === 0 || load.usedMemoryMiB.values[only]! > index.memoryMiB[only]!)
    return new Scores(nodes, Float64Array.of(0), [], (node) => index.nodeId(node));
  const ranking = await runner.ask('place', strategy, scene, {
    workload: fit.demand.workload,
    candidates: nodes.slice(),
    freeStorage: snapshot.storages.length > 0 ? freeStorage(fit, nodes) : undefined,
  });
  const { scores, terms } = readAnswer('strategy', strategy, () =>
    verify(strategy, ranking, nodes.length),
  );
  return new Scores(nodes, scores, terms, (node) => index.nodeId(node));
}
