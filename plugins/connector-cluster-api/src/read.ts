import type { KubernetesNode, KubernetesState } from '@berth/kubernetes';
import type { Reading } from '@berth/sdk';
import { deploymentNameOf, machineFinder } from './machines.js';
import type { Management } from './management.js';
import { nodeGroupsOf, POOL } from './node-group.js';
import type { ClusterApiOptions } from './options.js';
import { poolsOf } from './pools.js';
import { resetRiskOf } from './replicas-reset.js';
import type { Shortfalls } from './shortfalls.js';
import { keeperOf } from './shrinking.js';

/** Adds the pools to a state that was read first, so that each of its nodes has a Machine by now. */
export async function readPools(
  state: KubernetesState,
  management: Management,
  { clusterName, reserve, nodeRemoval }: ClusterApiOptions,
  shortfalls: Shortfalls,
): Promise<Reading> {
  const { groups, warnings } = nodeGroupsOf(await management.deployments(), management.options);
  if (groups.length === 0) {
    warnings.push(`No MachineDeployment of the cluster ${clusterName} has the annotation ${POOL}`);
  }
  const machines = await management.machines(groups.map(({ deployment }) => deployment.metadata));
  const machineOf = machineFinder(machines);
  const byName = new Map(groups.map((group) => [group.deployment.metadata.name, group]));
  const memberOf = (node: KubernetesNode) => {
    const machine = machineOf(node);
    return machine && byName.get(deploymentNameOf(machine) ?? '');
  };
  const memberships = state.nodes.map(memberOf);

  for (const [name, group] of byName) {
    const nodes = memberships.filter((member) => member === group).length;
    const own = machines.filter((machine) => deploymentNameOf(machine) === name);
    const warning = shortfalls.warningFor(group, nodes, own);
    if (warning) warnings.push(warning);
    const risk = resetRiskOf(group);
    if (risk?.level === 'error') warnings.push(`${risk.message}; ${risk.fix}`);
  }

  const layout = await poolsOf(management, groups, new Set(memberships), reserve);
  const reading = state.inventory({
    pools: layout.pools,
    memberOf,
    drains: nodeRemoval !== 'client',
    keeps: nodeRemoval === 'delete' ? keeperOf(groups, machines) : undefined,
  });
  return {
    inventory: reading.inventory,
    warnings: [...warnings, ...layout.warnings, ...(reading.warnings ?? [])],
  };
}
