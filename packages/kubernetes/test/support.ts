import { parseInventory } from '@berth/sdk';
import { stateOf } from '../src/state.js';

/** A node is in the pool `p` when it has the label `flavor`. */
const memberOf = ({ labels }) =>
  labels.flavor && { poolId: 'p', flavorId: labels.flavor, zone: labels.flavorZone };

/** The checked snapshot of these objects, with the warnings. */
export function snapshotOf(given) {
  const {
    nodes = [],
    pods = [],
    daemonSets = [],
    budgets = [],
    volumes = [],
    flavor,
    pool,
  } = given;
  const { startupTaints = [], statusTaints = [] } = given;
  const flavors = [{ id: 'f', cpuCores: 4, memoryMiB: 8192, ...flavor }];
  const state = stateOf(
    {
      nodes,
      pods,
      daemonSets,
      budgets,
      volumes,
      claims: given.claims,
      storageClasses: given.storageClasses,
      csiNodes: given.csiNodes,
    },
    { now: Date.now(), startupTaints, statusTaints },
  );
  const { inventory, warnings } = state.inventory({
    pools: [{ id: 'p', flavors, ...pool }],
    memberOf,
  });
  return { ...parseInventory(inventory), warnings };
}

export const container = (requests, more = {}) => ({ name: 'c', resources: { requests }, ...more });
