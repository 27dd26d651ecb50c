import { formatTable } from '../output.js';
import { DEMO_CLUSTER_ID, DEMO_TEMPLATE } from './demo.js';

export interface Banner {
  readonly url: string;
  readonly configPath: string | undefined;
  readonly clusterIds: readonly string[];
  /** Undefined when nothing is kept there. */
  readonly dataDir: string | undefined;
  readonly privateDatabase: boolean;
  /** Undefined when the user gave the token, which is then never printed. */
  readonly generatedToken: string | undefined;
  readonly demo: boolean;
}

const DEMO_QUERY = `mutation { place(input: {clusterId: "${DEMO_CLUSTER_ID}", workloads: [{name: "web-1", cpuCores: 2, memoryMiB: 4096, disks: [{sizeGiB: 20}], template: "${DEMO_TEMPLATE}"}]}) { summary placements { nodeId reservation { id } } } }`;

function demoNotice({ url, generatedToken }: Banner): string {
  return [
    `The cluster "${DEMO_CLUSTER_ID}" is a simulated Proxmox cluster: none of its nodes or VMs is real.`,
    'Place a VM on it:',
    '',
    `  curl -s '${url}/graphql' -H 'Content-Type: application/json' \\`,
    `    -H "Authorization: Bearer ${generatedToken ?? '$BERTH_ADMIN_TOKEN'}" \\`,
    `    -d '${JSON.stringify({ query: DEMO_QUERY })}'`,
  ].join('\n');
}

export function formatBanner(banner: Banner): string {
  const { url, generatedToken, dataDir, clusterIds } = banner;
  const facts = formatTable([
    ['GraphQL', `${url}/graphql`],
    ['GraphiQL', `${url}/graphiql/${generatedToken ? `#token=${generatedToken}` : ''}`],
    ['Admin token', generatedToken ?? 'from BERTH_ADMIN_TOKEN'],
    ['Configuration', banner.configPath ?? 'none'],
    ['Clusters', clusterIds.join(', ') || 'none configured; putInventory pushes one'],
    ['Database', banner.privateDatabase ? 'a private Postgres' : 'from DATABASE_URL'],
    ...(dataDir === undefined ? [] : [['Data folder', dataDir]]),
  ]);
  return ['Berth is ready.', facts, ...(banner.demo ? [demoNotice(banner)] : [])].join('\n\n');
}
