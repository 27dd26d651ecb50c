import { ConnectorError, type ScaleOrder, type ScaleRefusal } from '@berth/sdk';
import type { CloudClient } from '../api/client.js';
import { faultsOf } from '../pools/health.js';
import { obstacleOf, openGroups, refusal, roomIn, unknownSize } from '../pools/obstacle.js';
import type { Ownership } from '../pools/ownership.js';
import { groupsFor, readPools, sum, type NodePool, type ScaleGroup } from '../pools/pool.js';
import { countIn, nodesOf, shareOf } from './counts.js';
import { TOKEN_CANNOT_ORDER } from './expiry.js';
import type { Ticket } from './ticket.js';

/** CCE does not check a scale call against the pool's limits, so Berth does. */
export function overLimit(pool: NodePool, group: ScaleGroup, count: number) {
  const { name, size = 0, maxNodes = Infinity } = pool;
  if (size + count > maxNodes) {
    return refusal(`pool ${name} has ${size} of at most ${maxNodes} nodes: no room for ${count}`);
  }
  if (count <= roomIn(group)) return undefined;
  return refusal(
    `group ${group.name} of pool ${name} may have ${group.maxNodes} nodes: no room for ${count} more`,
  );
}

export async function prepare(
  client: CloudClient,
  ownership: Ownership,
  { poolId, flavorId, zone, count }: ScaleOrder,
  signal: AbortSignal,
): Promise<Ticket | ScaleRefusal> {
  if (!Number.isSafeInteger(count) || count < 1) {
    return refusal(`an order must add a whole number of nodes, 1 or more, not ${count}`);
  }
  if (!client.signs) return refusal(TOKEN_CANNOT_ORDER);
  const pool = (await readPools(client, signal)).find(({ name }) => name === poolId);
  if (!pool) return refusal(`the cluster has no pool ${poolId}`);
  const objection = await ownership.objection(pool, signal);
  if (objection !== undefined) return refusal(objection);
  const { size } = pool;
  if (size === undefined) return unknownSize(pool);

  const alike = groupsFor(pool, flavorId, zone);
  const open = openGroups(pool, alike);
  const group = open.find((candidate) => roomIn(candidate) >= count) ?? open[0] ?? alike[0];
  if (!group) {
    return refusal(`pool ${poolId} has no group of ${flavorId} in ${zone ?? 'a random zone'}`);
  }
  const obstacle = obstacleOf(pool, group);
  if (obstacle) return obstacle;

  const members = await nodesOf(client, pool, signal);
  if (members.length > size) {
    throw new ConnectorError(
      `CCE lists ${members.length} nodes in pool ${poolId}, but gives its size as ${size}, and an order from that size could delete nodes`,
    );
  }
  const nodes = countIn(group, members);
  const counted = { ...group, targetNodes: group.targetNodes ?? nodes };
  const excess = overLimit(pool, counted, count);
  if (excess) return excess;
  const nodesAhead = Math.max(nodes, sum(alike.map((other) => other.targetNodes)));
  return {
    poolUid: pool.uid,
    group: group.name,
    poolTarget: size + count,
    before: {
      poolSize: size,
      groupTarget: group.targetNodes,
      groupShare: shareOf(group, pool, size),
      unpaidNodes: group.unpaidNodes,
      nodesAhead,
      faults: faultsOf(pool, group).map((fault) => fault.mark),
    },
  };
}
