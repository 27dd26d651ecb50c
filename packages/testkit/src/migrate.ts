import { rebalanceInputSchema, type MigrationAnswer, type RebalanceRequest } from '@berth/engine';
import { parseInput, type Strategy } from '@berth/sdk';
import { pluginsFor, contextFor, resultOf, type Case } from './case.js';

/** Reads a cluster once, to plan on it many times. A plan changes nothing. */
export function prepareCase(given: Case) {
  const context = contextFor(given);
  return {
    async rebalance(
      strategy: Strategy,
      options?: unknown,
      request?: RebalanceRequest,
    ): Promise<MigrationAnswer> {
      const input = parseInput(rebalanceInputSchema, { clusterId: 'under test', ...request });
      return (await resultOf('REBALANCE', context, pluginsFor(strategy, options), input)).answer;
    },
  };
}

/** Plans a rebalance through Berth's real pipeline, with no server and no database. */
export async function rebalanceWith(
  strategy: Strategy,
  given: Case & { readonly request?: RebalanceRequest },
): Promise<MigrationAnswer> {
  return prepareCase(given).rebalance(strategy, given.options, given.request);
}

export async function evacuateWith(
  strategy: Strategy,
  given: Case & { readonly nodeIds: readonly string[] },
): Promise<MigrationAnswer> {
  const input = { nodeIds: [...given.nodeIds] };
  return (await resultOf('EVACUATE', contextFor(given), pluginsFor(strategy, given.options), input))
    .answer;
}
