import type { Ranking, ScoreTerm, WorkloadSpec } from '@berth/sdk';
import type { DiskPlanner } from '../../constraints/disk-planner.js';
import { printable } from '../../text/format.js';
import { PluginFailure, readAnswer, type Choice, type Runner } from '../../plugins/runner.js';
import type { Context } from '../../state/context.js';
import { Scores } from './scores.js';

const SCORE_SLACK = 1e-9;
const MAX_TERMS = 32;

/** Fills `copy`, so that the plugin cannot change the column later. Undefined unless it is as many finite numbers. */
function finiteColumn(column: ArrayLike<number> | undefined, copy: Float64Array) {
  const { length } = copy;
  if (column?.length !== length) return undefined;
  if (column instanceof Float64Array) copy.set(column);
  else
    for (let at = 0; at < length; at++)
      copy[at] = typeof column[at] === 'number' ? column[at]! : NaN;
  for (let at = 0; at < length; at++) if (!Number.isFinite(copy[at])) return undefined;
  return copy;
}

function verify(strategy: Choice, ranking: Partial<Ranking> | undefined, count: number) {
  const fail = (problem: string) => new PluginFailure('strategy', strategy, problem);
  const scores = finiteColumn(ranking?.scores, new Float64Array(count));
  if (!scores) throw fail(`did not return a finite score for each of the ${count} candidates`);
  for (let position = 0; position < count; position++) {
    const score = scores[position]!;
    if (score > 0 && score <= 1) continue;
    if (score < -SCORE_SLACK || score > 1 + SCORE_SLACK) {
      throw fail(`returned the score ${score}; scores run from 0 to 1`);
    }
    scores[position] = Math.min(1, Math.max(0, score));
  }

  const given: unknown = ranking?.terms ?? [];
  if (!Array.isArray(given) || given.length > MAX_TERMS) {
    throw fail(`did not return its terms as a list of at most ${MAX_TERMS}`);
  }
  // A typed array is slow to allocate, so the terms share one.
  const { length } = given;
  const copies = new Float64Array(2 * length * count);
  const copy = (nth: number) => copies.subarray(nth * count, (nth + 1) * count);
  const terms = Array.from({ length }, (_, at): ScoreTerm => {
    const term = given[at] as Partial<ScoreTerm> | undefined;
    const { name, weight = NaN } = term ?? {};
    const values = finiteColumn(term?.values, copy(2 * at));
    const points = finiteColumn(term?.points, copy(2 * at + 1));
    if (typeof name === 'string' && Number.isFinite(weight) && values && points) {
      return { name: printable(name), weight, values, points };
    }
    throw fail('returned a term without a name, a weight, or a value and points per candidate');
  });
  return { scores, terms };
}

/** Has the strategy score `nodes`, and checks its answer. It never names a node, so none can be wrong. */
export async function rank(
  context: Context,
  { runner, strategy }: { runner: Runner; strategy: Choice },
  workload: WorkloadSpec,
  disks: DiskPlanner,
  nodes: Int32Array,
): Promise<Scores> {
  const { index, snapshot, ready, load } = context.state;
  // Only a workload that takes no more where it is gets this far on such a node, which no strategy expects.
  const [only = -1] = nodes.length === 1 ? nodes : [];
  if (ready[only] === 0 || load.usedMemoryMiB.values[only]! > index.memoryMiB[only]!)
    return new Scores(nodes, Float64Array.of(0), [], index);
  const ranking = await runner.ask('place', strategy, context, {
    workload,
    candidates: nodes.slice(),
    freeStorage: snapshot.storages.length > 0 ? disks.freeFractions(nodes) : undefined,
  });
  const { scores, terms } = readAnswer('strategy', strategy, () =>
    verify(strategy, ranking, nodes.length),
  );
  return new Scores(nodes, scores, terms, index);
}
