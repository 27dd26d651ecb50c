import { rebalanceWith } from '@berth/testkit';

/** A plan's migrations without their explanations. */
export function movesOf({ migrations }) {
  return migrations.map(({ workloadId, fromNodeId, toNodeId }) => ({
    workloadId,
    fromNodeId,
    toNodeId,
  }));
}

export async function planned(strategy, inventory, options = {}, maxMigrations = 10) {
  return movesOf(await rebalanceWith(strategy, { inventory, options, request: { maxMigrations } }));
}

export const move = (workloadId, fromNodeId, toNodeId) => ({ workloadId, fromNodeId, toNodeId });
