// Whether corosync keeps its quorum without a node.
import { orOnStatus } from '@berth/connector-kit';
import { z } from '@berth/sdk';
import type { ApiClient } from '../api/client.js';
import { optionalText, text } from '../api/fields.js';
import type { NodeRow } from '../api/resources.js';

const nodeList = z.array(z.object({ node: text, quorum_votes: optionalText }));
/** Empty unless a QDevice runs on the node that answers. */
const deviceStatus = z.object({ State: optionalText, Algorithm: optionalText });

export interface Votes {
  /** A node that is not listed has one. */
  readonly byNode: ReadonlyMap<string, number>;
  readonly device?: { readonly votes: number; readonly isConnected: boolean };
}

/** What Proxmox sets up, which has to do for a saved file. */
export const ONE_VOTE_EACH: Votes = { byNode: new Map() };

export async function readVotes(client: ApiClient): Promise<Votes> {
  const [nodes, { State, Algorithm = '' }] = await Promise.all([
    client.get('/cluster/config/nodes', nodeList).catch(orOnStatus(501, [])),
    client
      .get('/cluster/config/qdevice', deviceStatus)
      .catch(orOnStatus<z.output<typeof deviceStatus>>(501, {})),
  ]);
  const byNode = new Map(nodes.map(({ node, quorum_votes = '1' }) => [node, Number(quorum_votes)]));
  if (State === undefined) return { byNode };
  // "Last man standing" gives the device a vote for each node but one.
  const votes = /lms/i.test(Algorithm) ? nodes.length - 1 : 1;
  return { byNode, device: { votes, isConnected: State === 'Connected' } };
}

export function quorumProblem(name: string, nodes: readonly NodeRow[], { byNode, device }: Votes) {
  if (nodes.length < 2) return undefined;
  const votesOf = (rows: readonly NodeRow[]) =>
    rows.reduce((sum, { node }) => sum + (byNode.get(node) ?? 1), 0);
  const total = votesOf(nodes) + (device?.votes ?? 0);
  const others = nodes.filter(({ node, status }) => node !== name && status !== 'offline');
  const left = votesOf(others) + (device?.isConnected ? device.votes : 0);
  if (left > total / 2) return undefined;

  const hint = device
    ? !device.isConnected && 'its QDevice is not connected'
    : nodes.length === 2 && 'two nodes need a QDevice, and Berth sees none';
  return `without it the cluster would lose its quorum, with ${left} of ${total} votes left${hint ? `; ${hint}` : ''}`;
}
