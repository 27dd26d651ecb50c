import {
  scaleInInputSchema,
  scaleOutInputSchema,
  type ScaleInAnswer,
  type ScaleOutAnswer,
} from '@berth/engine';
import { parseInput, type Strategy } from '@berth/sdk';
import { pluginsFor, contextFor, resultOf, type Case } from './case.js';

export interface ScaleCase extends Case {
  /** The API's input, without its cluster and strategy. */
  readonly request?: object;
}

/** Plans a scale-in through Berth's real pipeline, with no server and no database. It asks for one node unless told. */
export async function scaleInWith(strategy: Strategy, given: ScaleCase): Promise<ScaleInAnswer> {
  const input = parseInput(scaleInInputSchema, {
    clusterId: 'under test',
    count: 1,
    ...given.request,
  });
  return (await resultOf('SCALE_IN', contextFor(given), pluginsFor(strategy, given.options), input))
    .answer;
}

/** The same for a scale-out, of the inventory's pending workloads unless the request has its own. */
export async function scaleOutWith(strategy: Strategy, given: ScaleCase): Promise<ScaleOutAnswer> {
  const input = parseInput(scaleOutInputSchema, { clusterId: 'under test', ...given.request });
  return (
    await resultOf('SCALE_OUT', contextFor(given), pluginsFor(strategy, given.options), input)
  ).answer;
}
