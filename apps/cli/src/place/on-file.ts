import { decide, placeInputSchema } from '@berth/engine';
import { parseInput } from '@berth/sdk';
import { loadOfflineSetup, readContext, unstoredOrigin } from '../decide/on-file.js';
import type { Decision } from './decision.js';
import { placeInputOf, type PlaceFlags } from './flags.js';

/** Decides as a server would on a cluster with no reservations. */
export async function placeOnFile(path: string, flags: PlaceFlags, top: number): Promise<Decision> {
  const { registry, defaultPolicy: policy } = await loadOfflineSetup(flags);
  const usualStrategy = () => registry.pluginsFor('place', policy).strategy.name;
  const input = parseInput(placeInputSchema, await placeInputOf(flags, 'file', usualStrategy));
  const plugins = registry.pluginsFor('place', policy, input.strategy);

  const context = await readContext(path, registry, policy, input.tenant);
  const { result, plugins: used } = await decide('PLACE', context, plugins, input);

  return {
    ...unstoredOrigin(used),
    ...result.answer,
    placements: result.answer.placements.map((placement) => ({
      ...placement,
      candidates: result.candidates(placement.workload, top),
      reservation: null,
    })),
  };
}
