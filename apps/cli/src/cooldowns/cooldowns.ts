import type { Cluster, Cooldown as Listed } from '@berth/client';
import { describeFlavor, type CooldownFilter } from '@berth/engine';
import { sortedRows } from '../by-name.js';
import type { Client } from '../client/client.js';
import { formatTable } from '../output.js';

type Cooldown = Listed & { readonly clusterId: string };

const CLUSTER =
  '{ id cooldowns { nodeId nodeName workloadId workloadName poolId flavorId zone reason decisionId until } }';
const CLEAR = `mutation ($clusterId: ID!, $nodeId: ID, $workloadId: ID, $poolId: ID, $flavorId: ID, $zone: String) {
  clearCooldowns(
    clusterId: $clusterId, nodeId: $nodeId, workloadId: $workloadId, poolId: $poolId, flavorId: $flavorId, zone: $zone
  ) ${CLUSTER}
}`;

function cooldownsOf({ id, cooldowns }: Cluster): Cooldown[] {
  return cooldowns.map((cooldown) => ({ clusterId: id, ...cooldown }));
}

/** With no id, those of every cluster that the token may see. */
export async function listCooldowns(client: Client, id?: string): Promise<Cooldown[]> {
  if (id === undefined) {
    return (await client.request<Cluster[]>(`{ clusters ${CLUSTER} }`)).flatMap(cooldownsOf);
  }
  const query = `query ($id: ID!) { cluster(id: $id) ${CLUSTER} }`;
  const cluster = await client.request<Cluster | null>(query, { id });
  if (!cluster) throw new Error(`--cluster: there is no cluster "${id}" that this token may see.`);
  return cooldownsOf(cluster);
}

/** Returns those that have ended. */
export async function clearCooldowns(
  client: Client,
  clusterId: string,
  filter: CooldownFilter = {},
): Promise<Cooldown[]> {
  const before = await listCooldowns(client, clusterId);
  const cluster = await client.request<Cluster>(CLEAR, { clusterId, ...filter });
  const keyOf = ({ nodeId, workloadId, poolId, flavorId, zone }: Cooldown) =>
    JSON.stringify([nodeId, workloadId, poolId, flavorId, zone]);
  const left = new Set(cooldownsOf(cluster).map(keyOf));
  return before.filter((cooldown) => !left.has(keyOf(cooldown)));
}

function subjectOf({ nodeName, workloadName, poolId, flavorId, zone }: Cooldown): string {
  if (poolId === null) return nodeName === null ? `workload ${workloadName}` : `node ${nodeName}`;
  return flavorId === null
    ? `pool ${poolId}`
    : `flavor ${describeFlavor({ poolId, flavorId, zone })}`;
}

export function formatCooldowns(cooldowns: readonly Cooldown[]): string {
  return formatTable([
    ['Cluster', 'On', 'Until', 'Why'],
    ...sortedRows(cooldowns.map((one) => [one.clusterId, subjectOf(one), one.until, one.reason])),
  ]);
}
