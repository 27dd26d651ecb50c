import { listNodes, type ListedNode } from '@berth/engine';
import { badInput } from '@berth/sdk';
import { byName } from '../by-name.js';
import { Client } from '../client/client.js';
import type { ServerFlags } from '../client/target.js';
import { onFileOrServer, type DecisionFlags } from '../decide/flags.js';
import { openFile } from '../decide/on-file.js';
import { formatTable, print, printJson, printNote } from '../output.js';
import { cores, gibibytes, share, withoutEmptyColumns } from './figures.js';

export interface CordonFlags extends ServerFlags {
  readonly cluster: string;
  readonly reason?: string;
}

const FIELDS = [
  'id',
  'name',
  'status',
  'statusReason',
  'backendStatus',
  'cordoned',
  'cordonReason',
  'zone',
  'poolId',
  'labels',
  'cpuCores',
  'memoryMiB',
  'usedCpuCores',
  'usedMemoryMiB',
  'reservedCpuCores',
  'reservedMemoryMiB',
  'promisedMemoryMiB',
  'liveWorkloads',
] as const;

type Node = Pick<ListedNode, (typeof FIELDS)[number] | 'taints'>;

const NODES = `nodes { ${FIELDS.join(' ')} taints { key value effect } }`;

const MUTATIONS = {
  cordon: `mutation ($cluster: ID!, $node: ID!, $reason: String) {
    cordonNode(clusterId: $cluster, nodeId: $node, reason: $reason) { ${NODES} } }`,
  uncordon: `mutation ($cluster: ID!, $node: ID!) {
    uncordonNode(clusterId: $cluster, nodeId: $node) { ${NODES} } }`,
};

/** Warns when they are from a stale snapshot. */
export async function readNodes(client: Client, id: string): Promise<readonly Node[]> {
  const cluster = await client.request<{
    nodes: Node[];
    stale: boolean;
    error: string | null;
  } | null>(`query ($id: ID!) { cluster(id: $id) { stale error ${NODES} } }`, { id });
  if (!cluster) throw badInput('clusterId', `there is no cluster "${id}" that this token may see`);
  if (cluster.stale)
    printNote(`warning: ${id} has no current snapshot. ${cluster.error ?? ''}`.trimEnd());
  return cluster.nodes;
}

/** An id wins over a name, as on the server. */
export function findNode<Found extends { id: string; name?: string }>(
  nodes: readonly Found[],
  idOrName: string,
): Found {
  const byId = nodes.find(({ id }) => id === idOrName);
  const [found, other] = byId ? [byId] : nodes.filter(({ name }) => name === idOrName);
  if (found && !other) return found;
  throw badInput(
    'nodeId',
    found
      ? `several nodes are named "${idOrName}"; give an id, such as ${found.id}`
      : `the cluster has no node "${idOrName}"; berth nodes lists them`,
  );
}

/** Any other status would hide Berth's cordon, which is still there once the node is back. */
function reasonOf({ status, statusReason, backendStatus, cordoned, cordonReason }: Node): string {
  const isHidden = cordoned && (status !== 'CORDONED' || backendStatus === 'CORDONED');
  const cordon = isHidden && `also cordoned in Berth${cordonReason ? ` (${cordonReason})` : ''}`;
  return [statusReason, cordon].filter(Boolean).join('; ') || '-';
}

function formatNodes(nodes: readonly Node[]): string {
  if (nodes.length === 0) return 'The cluster has no nodes.';
  const head = ['Node', 'Id', 'Status', 'Zone', 'Pool', 'Workloads', 'Cores', 'CPU used'];
  const rows = byName(nodes, ({ name }) => name).map((node) => [
    node.name,
    node.id === node.name ? '-' : node.id,
    node.status,
    node.zone ?? '-',
    node.poolId ?? '-',
    String(node.liveWorkloads),
    cores(node.cpuCores),
    share(node.usedCpuCores, node.cpuCores),
    gibibytes(node.memoryMiB),
    share(node.usedMemoryMiB, node.memoryMiB),
    share(node.promisedMemoryMiB, node.memoryMiB),
    reasonOf(node),
  ]);
  return formatTable(
    withoutEmptyColumns([[...head, 'GiB', 'Memory used', 'Promised', 'Reason'], ...rows]),
  );
}

const asServed = (node: ListedNode) =>
  Object.fromEntries([...FIELDS, 'taints' as const].map((field) => [field, node[field] ?? null]));

export async function showNodes(flags: DecisionFlags): Promise<void> {
  const nodes = await onFileOrServer<Promise<readonly Node[]>>(
    flags,
    async (path) => listNodes((await openFile(path, flags)).context.state).map(asServed) as Node[],
    async (clusterId) => readNodes(await Client.fromFlags(flags), clusterId),
  );
  if (flags.json) printJson(nodes);
  else print(formatNodes(nodes));
}

export async function switchCordons(
  change: keyof typeof MUTATIONS,
  named: readonly string[],
  flags: CordonFlags,
): Promise<void> {
  const { cluster, reason } = flags;
  const client = await Client.fromFlags(flags);
  let nodes = await readNodes(client, cluster);
  // A mistyped node is found before any is cordoned. A cordon can outlast its node, and is still lifted.
  if (change === 'cordon') for (const idOrName of named) findNode(nodes, idOrName);
  for (const node of named)
    ({ nodes } = await client.request<{ nodes: Node[] }>(MUTATIONS[change], {
      cluster,
      node,
      reason,
    }));

  const isListed = (idOrName: string) =>
    nodes.some(({ id, name }) => [id, name].includes(idOrName));
  const changed = [...new Set(named.filter(isListed).map((one) => findNode(nodes, one)))];
  if (flags.json) printJson(changed);
  else print(changed.length > 0 ? formatNodes(changed) : 'The cordon is lifted.');
  for (const { name, status } of change === 'uncordon' ? changed : [])
    if (status !== 'READY') printNote(`warning: ${name} is still ${status}, as its backend says.`);
}
