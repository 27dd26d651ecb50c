import { ClusterState, place, placeInputSchema, SnapshotIndex } from '@berth/engine';
import { loadSetup, readInventoryFile } from '@berth/host';
import { parseInput } from '@berth/sdk';
import { blameFlags } from '../flags/blame.js';
import { printNote } from '../output.js';
import type { Decision } from './decision.js';
import { PLACE_FLAGS_BY_FIELD, placeInputOf, type PlaceFlags } from './flags.js';

/** Decides as a server would on a cluster with no reservations. */
export async function placeOnFile(path: string, flags: PlaceFlags, top: number): Promise<Decision> {
  const { registry, defaultPolicy: policy } = await loadSetup({
    configPath: flags.config,
    withoutClusters: true,
  });
  const usualStrategy = () => registry.forPlacement(policy).strategy.name;
  const { input, plugins } = await blameFlags(PLACE_FLAGS_BY_FIELD, async () => {
    const input = parseInput(placeInputSchema, await placeInputOf(flags, 'file', usualStrategy));
    return { input, plugins: registry.forPlacement(policy, input.strategy) };
  });

  const { snapshot, warnings } = await readInventoryFile(path, registry);
  for (const warning of warnings) printNote(`warning: ${warning}`);

  const now = Date.now();
  const state = new ClusterState(new SnapshotIndex(snapshot), now);
  const scene = { state, policy, now, tenant: input.tenant ?? null };
  const result = await place(scene, plugins, input.workloads);

  return {
    id: null,
    clusterId: null,
    strategy: plugins.strategy.name,
    strategyVersion: plugins.strategy.version,
    options: plugins.strategy.options,
    ...result.answer,
    placements: result.answer.placements.map((placement) => ({
      ...placement,
      candidates: result.candidates(placement.workload, top),
      reservation: null,
    })),
  };
}
