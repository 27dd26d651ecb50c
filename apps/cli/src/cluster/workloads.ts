import { listWorkloads, plural, type ListedWorkload } from '@berth/engine';
import { BerthError } from '@berth/sdk';
import { byName } from '../by-name.js';
import { Client } from '../client/client.js';
import { onFileOrServer, type DecisionFlags } from '../decide/flags.js';
import { openFile } from '../decide/on-file.js';
import type { Page } from '../history/lists.js';
import { formatTable, print, printJson, printNote, withoutSubject } from '../output.js';
import { cores, gibibytes, withoutEmptyColumns } from './figures.js';
import { findNode, readNodes } from './nodes.js';

export interface WorkloadsFlags extends DecisionFlags {
  readonly node?: string;
  readonly tenant?: string;
  readonly search?: string;
  readonly limit?: number;
}

interface Listing {
  readonly workloads: readonly ListedWorkload[];
  readonly totalCount: number;
}

const MAX_PAGE = 1000;
const REJECTION = '{ workload code count message exampleIds exampleNames }';

export const WORKLOAD = `{
  id name nodeId nodeName kind state tenant cpuCores memoryMiB diskGiB usedCpuCores usedMemoryMiB labels
  rules { kind source description strict group tenant scope nodeIds }
  keptBy ${REJECTION} leftAloneBy ${REJECTION}
}`;

const WORKLOADS = `query ($cluster: ID!, $filter: WorkloadFilter, $first: Int, $after: String) {
  workloads(clusterId: $cluster, filter: $filter, first: $first, after: $after) {
    nodes ${WORKLOAD} totalCount pageInfo { hasNextPage endCursor } } }`;

/** A tenant's token may list its workloads, and not the nodes. */
function unlessForbidden(error: unknown): undefined {
  if (error instanceof BerthError && error.code === 'FORBIDDEN') return undefined;
  throw error;
}

export async function readWorkloads(flags: WorkloadsFlags, hasRules?: true): Promise<Listing> {
  const { node, tenant, search, limit = Infinity } = flags;
  const filterAmong = (nodes: Parameters<typeof findNode>[0] | undefined) => ({
    nodeId: node !== undefined && nodes ? findNode(nodes, node).id : node,
    tenant,
    search,
    hasRules,
  });

  async function onFile(path: string): Promise<Listing> {
    const { context } = await openFile(path, flags);
    return listWorkloads(context, filterAmong(context.state.snapshot.nodes), limit);
  }

  async function onServer(cluster: string): Promise<Listing> {
    const client = await Client.fromFlags(flags);
    const filter = filterAmong(await readNodes(client, cluster).catch(unlessForbidden));
    const workloads: ListedWorkload[] = [];
    for (let after: string | null = null; ;) {
      const first = Math.min(MAX_PAGE, limit - workloads.length);
      const page: Pick<Page, 'pageInfo'> & { nodes: ListedWorkload[]; totalCount: number } =
        await client.request(WORKLOADS, { cluster, filter, first, after });
      workloads.push(...page.nodes);
      if (!page.pageInfo.hasNextPage || workloads.length >= limit)
        return { workloads, totalCount: page.totalCount };
      after = page.pageInfo.endCursor;
    }
  }

  const listing = await onFileOrServer(flags, onFile, onServer);
  if (listing.totalCount > limit)
    printNote(`These are the first ${limit} of ${plural(listing.totalCount, 'workload')}.`);
  return listing;
}

/** Nearly every pod has tolerations, and the reasons for exclusions are long. */
export const chosenRules = ({ rules }: ListedWorkload) =>
  rules.filter(({ kind }) => kind !== 'TOLERATION' && kind !== 'EXCLUDED_NODES');

function formatWorkloads(workloads: readonly ListedWorkload[]): string {
  if (workloads.length === 0) return 'No workloads match.';
  const head = ['Workload', 'Id', 'Node', 'State', 'Tenant', 'Cores', 'Used', 'GiB', 'Used'];
  const rows = byName(workloads, ({ name, id }) => `${name}\t${id}`).map((workload) => [
    workload.name,
    workload.id === workload.name ? '-' : workload.id,
    workload.nodeName,
    workload.state,
    workload.tenant ?? '-',
    cores(workload.cpuCores),
    cores(workload.usedCpuCores),
    gibibytes(workload.memoryMiB),
    gibibytes(workload.usedMemoryMiB),
    chosenRules(workload)
      .map(({ description }) => description)
      .join('; ') || '-',
    workload.keptBy ? withoutSubject(workload.name, workload.keptBy.message) : '-',
  ]);
  return formatTable(withoutEmptyColumns([[...head, 'Rules', 'Cannot move'], ...rows]));
}

export async function showWorkloads(flags: WorkloadsFlags): Promise<void> {
  const { workloads } = await readWorkloads(flags);
  if (flags.json) printJson(workloads);
  else print(formatWorkloads(workloads));
}
