import { hold, placeInputSchema, type PlaceAnswer, type PlaceResult } from '@berth/engine';
import { parseInput, type Strategy, type WorkloadSpecInput } from '@berth/sdk';
import { pluginsFor, contextFor, resultOf, type Case } from './case.js';

export interface PlaceCase extends Case {
  readonly workloads: readonly WorkloadSpecInput[];
}

function prepare(strategy: Strategy, given: PlaceCase) {
  const workloads = parseInput(placeInputSchema.shape.workloads, given.workloads, 'workloads');
  return { context: contextFor(given), plugins: pluginsFor(strategy, given.options), workloads };
}

/** Runs a strategy through Berth's real pipeline, with no server and no database. */
export async function placeWith(strategy: Strategy, given: PlaceCase): Promise<PlaceResult> {
  const { context, plugins, workloads } = prepare(strategy, given);
  return resultOf('PLACE', context, plugins, { workloads });
}

/** Asks for each workload in a request of its own, and holds its room before the next. */
export async function placeInTurn(strategy: Strategy, given: PlaceCase): Promise<PlaceAnswer[]> {
  const { context, plugins, workloads } = prepare(strategy, given);
  const answers: PlaceAnswer[] = [];
  for (const workload of workloads) {
    const { answer } = await resultOf('PLACE', context, plugins, { workloads: [workload] });
    answers.push(answer);
    for (const { nodeId, disks } of answer.placements) {
      const id = workload.name;
      context.state.record(hold(context, { id, decisionId: id, workload, nodeId, disks }));
    }
  }
  return answers;
}

/** Every candidate's score for the case's first workload, by node id, best first. */
export async function scoresWith(
  strategy: Strategy,
  given: PlaceCase,
): Promise<Map<string, number>> {
  const result = await placeWith(strategy, given);
  const [placement] = result.answer.placements;
  if (!placement) throw new Error(result.answer.summary);
  const candidates = result.candidates(placement.workload, Infinity);
  return new Map(candidates.map(({ nodeId, score }) => [nodeId, score]));
}
