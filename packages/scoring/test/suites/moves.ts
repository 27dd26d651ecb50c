import { rebalanceWith } from '@berth/testkit';

/** For comparing a strategy with an answer that knows nothing of the engine's limits. */
export const NO_LIMITS = { overcommit: { memory: 'unlimited' }, loadLimit: 'none' };

/** A plan's migrations without their explanations. */
export function movesOf({ migrations }) {
  return migrations.map(({ workloadId, fromNodeId, toNodeId }) => ({
    workloadId,
    fromNodeId,
    toNodeId,
  }));
}

export async function planned(strategy, inventory, options = {}, maxMigrations = 10) {
  const given = { inventory, options, policy: NO_LIMITS, request: { maxMigrations } };
  return movesOf(await rebalanceWith(strategy, given));
}

export const move = (workloadId, fromNodeId, toNodeId) => ({ workloadId, fromNodeId, toNodeId });
