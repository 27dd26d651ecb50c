import { Client } from '../client/client.js';
import type { DecisionFlags } from '../decide/flags.js';
import type { Page } from '../history/lists.js';
import { formatTable, print, printJson } from '../output.js';
import { cores, gibibytes } from './figures.js';

export interface TenantsFlags extends DecisionFlags {
  readonly tenant?: string;
}

interface ResourceUse {
  readonly resource: string;
  readonly used: number;
  readonly limit: number | null;
}

interface Tenant {
  readonly id: string;
  readonly total: readonly ResourceUse[];
  readonly clusters: readonly { clusterId: string; resources: readonly ResourceUse[] }[];
}

const USE = '{ resource used limit }';
const TENANTS = `query ($tenant: ID, $cluster: ID, $after: String) {
  tenants(tenant: $tenant, clusterId: $cluster, after: $after) {
    nodes { id total ${USE} clusters { clusterId resources ${USE} } } pageInfo { hasNextPage endCursor } } }`;

const HEADINGS = new Map([
  ['cpuCores', 'Cores'],
  ['memoryMiB', 'Memory GiB'],
  ['diskGiB', 'Disk GiB'],
  ['workloads', 'Workloads'],
]);

function cell(use: ResourceUse | undefined): string {
  if (!use) return '0';
  const format = use.resource === 'memoryMiB' ? gibibytes : cores;
  if (use.limit === null) return format(use.used);
  return `${format(use.used)} of ${format(use.limit)}${use.used > use.limit ? ' (over)' : ''}`;
}

function formatTenants(tenants: readonly Tenant[]): string {
  if (tenants.length === 0) return 'No tenant has a workload or a quota of its own.';
  const lines = tenants.flatMap(({ id, total, clusters }) =>
    [{ clusterId: '(all)', resources: total }, ...clusters].map((line) => ({ id, ...line })),
  );
  const columns = [
    ...new Set(lines.flatMap(({ resources }) => resources.map((use) => use.resource))),
  ];
  return formatTable([
    [
      'Tenant',
      'Cluster',
      ...columns.map((name) => HEADINGS.get(name) ?? name.replace(/^extra\./, '')),
    ],
    ...lines.map(({ id, clusterId, resources }) => [
      id,
      clusterId,
      ...columns.map((name) => cell(resources.find(({ resource }) => resource === name))),
    ]),
  ]);
}

export async function showTenants(flags: TenantsFlags): Promise<void> {
  const client = await Client.fromFlags(flags);
  const { tenant, cluster } = flags;
  const tenants: Tenant[] = [];
  for (let after: string | null = null; ;) {
    const page: Pick<Page, 'pageInfo'> & { nodes: Tenant[] } = await client.request(TENANTS, {
      tenant,
      cluster,
      after,
    });
    tenants.push(...page.nodes);
    if (!page.pageInfo.hasNextPage) break;
    after = page.pageInfo.endCursor;
  }
  if (flags.json) printJson(tenants);
  else print(formatTenants(tenants));
}
