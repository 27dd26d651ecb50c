import { StatusError } from '@berth/connector-kit';
import { z, type HandOver, type Maintainer, type NodeRecovery } from '@berth/sdk';
import type { ApiClient } from '../api/client.js';
import { isForwardingFailure } from '../api/errors.js';
import type { Failover } from '../api/failover.js';
import { guestName } from '../api/guest-name.js';
import { liveFigure, liveResources, type GuestRow } from '../api/resources.js';
import { nodePath, readActiveStorages, holdsGuests } from '../read/host.js';
import { readMembership } from '../read/membership.js';
import { tryRedundancy, whyMustStayUp } from '../redundancy/downtime.js';
import { setPower } from './power.js';

const statusReply = z.object({ uptime: liveFigure });

/** Neither a row nor a task says where such a guest is going. */
const isOnItsWay = ({ lock, hastate = '' }: GuestRow) =>
  lock === 'migrate' ||
  ['migrate', 'relocate', 'recovery', 'request_start_balance'].includes(hastate);

async function findObstacle(client: ApiClient, { nodeId, stayingIds }: HandOver) {
  const { offlineNodes } = await readMembership(client);
  const resources = await client.get('/cluster/resources', liveResources);
  const [down] = offlineNodes;
  if (down !== undefined) return `Node ${client.quote(down)} is offline.`;

  const guests = resources.guests.filter(({ template }) => !template);
  const present = guests.find(({ node, vmid }) => node === nodeId && !stayingIds.includes(vmid));
  if (present) return `Guest ${guestName(present)} is on ${nodeId}.`;
  const moving = guests.find(isOnItsWay);
  if (moving) return `Guest ${guestName(moving)} is moving, and could be on its way to ${nodeId}.`;

  const problem = whyMustStayUp(nodeId, resources.nodes, await tryRedundancy(client, resources));
  return problem && `${nodeId} must stay up: ${problem}.`;
}

async function readRecovery(client: ApiClient, nodeId: string): Promise<NodeRecovery> {
  const { storages } = await client.get('/cluster/resources', liveResources);
  let uptime: number | null;
  try {
    ({ uptime } = await client.get(`${nodePath(nodeId)}/status`, statusReply));
  } catch (error) {
    // Another URL would not reach the node either.
    if (error instanceof StatusError && isForwardingFailure(error))
      return { problem: 'it does not answer' };
    throw error;
  }

  // A storage that is down everywhere is no fault of this node's.
  const active = await readActiveStorages(client, nodeId, storages);
  const works = (id: string) =>
    storages.some((row) => row.storage === id && row.node !== nodeId && row.status === 'available');
  const missing = storages
    .filter((row) => row.node === nodeId && row.shared && holdsGuests(row))
    .find(({ storage }) => !active.has(storage) && works(storage));
  return {
    ...(uptime !== null && { uptimeSeconds: uptime }),
    ...(missing && { problem: `its storage ${client.quote(missing.storage)} is not active` }),
  };
}

/** A shutdown or a start that is repeated at the next URL does no more than the first. */
export function createMaintainer(failover: Failover): Maintainer {
  return {
    obstacle: (handOver, signal) =>
      failover.run((client) => findObstacle(client, handOver), signal),
    recovery: (nodeId, signal) => failover.run((client) => readRecovery(client, nodeId), signal),
    setPower: (order, signal) => failover.run((client) => setPower(client, order), signal),
  };
}
