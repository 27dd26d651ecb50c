import { byName } from '../by-name.js';
import { variable } from '../environment.js';
import { formatTable } from '../output.js';
import { DEMO_IDS, DEMO_TEMPLATE } from './demo.js';

export interface Banner {
  readonly url: string;
  /** Where a command on this machine reaches it. */
  readonly ownUrl: string;
  readonly configPath: string | undefined;
  readonly clusterIds: readonly string[];
  /** Undefined when nothing is kept there. */
  readonly dataDir: string | undefined;
  readonly privateDatabase: boolean;
  /** Undefined when the user gave the token. */
  readonly tokenFile: string | undefined;
  /** Undefined when it must not be printed. */
  readonly shownToken: string | undefined;
  readonly demo: boolean;
}

const DEMO_QUERY = `mutation { place(input: {clusterId: "${DEMO_IDS.proxmox}", workloads: [{name: "web-1", cpuCores: 2, memoryMiB: 4096, disks: [{sizeGiB: 20}], template: "${DEMO_TEMPLATE}"}]}) { summary placements { nodeId reservation { id } } } }`;

/** From a clone, from a project that has Berth installed, or from the PATH. */
function commandAsTyped(): string {
  if (variable('npm_package_name') === 'berth') return 'npm run -s berth --';
  return variable('npm_lifecycle_event') ? 'npx berth' : 'berth';
}

function demoNotice({ url, ownUrl, tokenFile, shownToken }: Banner): string {
  const token =
    shownToken ??
    (tokenFile ? `$(cat '${tokenFile.replaceAll("'", "'\\''")}')` : '$BERTH_ADMIN_TOKEN');
  const berth = commandAsTyped();
  const execute = `--execute --url '${ownUrl}'`;
  return [
    'The demo clusters are simulated: none of their nodes or workloads is real.',
    '',
    'See what needs attention, and the plans that the schedules recommend:',
    '',
    `  ${berth} status --url '${ownUrl}'`,
    '',
    `Move disks off the full storage of "${DEMO_IDS.proxmox}" (Proxmox):`,
    '',
    `  ${berth} balance-storage --cluster ${DEMO_IDS.proxmox} ${execute}`,
    '',
    `Drain two nodes of "${DEMO_IDS.nomad}" (Nomad):`,
    '',
    `  ${berth} scale-in --cluster ${DEMO_IDS.nomad} --count 2 ${execute}`,
    '',
    `Buy nodes for the waiting pods of "${DEMO_IDS.cce}" (CCE), whose best flavor sells out:`,
    '',
    `  ${berth} scale-out --cluster ${DEMO_IDS.cce} ${execute}`,
    '',
    `Drain and delete a node that "${DEMO_IDS.cce}" can spare:`,
    '',
    `  ${berth} scale-in --cluster ${DEMO_IDS.cce} --pool batch ${execute}`,
    '',
    `Place a VM on "${DEMO_IDS.proxmox}" (Proxmox):`,
    '',
    `  curl -s '${url}/graphql' -H 'Content-Type: application/json' \\`,
    `    -H "Authorization: Bearer ${token}" \\`,
    `    -d '${JSON.stringify({ query: DEMO_QUERY })}'`,
  ].join('\n');
}

export function formatBanner(banner: Banner): string {
  const { url, tokenFile, shownToken, dataDir, clusterIds } = banner;
  const signIn = shownToken ? `#token=${shownToken}` : '';
  const facts = formatTable([
    ['Console', `${url}/${signIn}`],
    ['GraphQL', `${url}/graphql`],
    ['GraphiQL', `${url}/graphiql/${signIn}`],
    ['Admin token', shownToken ?? (tokenFile ? `in ${tokenFile}` : 'from BERTH_ADMIN_TOKEN')],
    ['Configuration', banner.configPath ?? 'none'],
    ['Clusters', byName(clusterIds).join(', ') || 'none configured; putInventory pushes one'],
    ['Database', banner.privateDatabase ? 'a private Postgres' : 'from DATABASE_URL'],
    ...(dataDir === undefined ? [] : [['Data folder', dataDir]]),
  ]);
  return ['Berth is ready.', facts, ...(banner.demo ? [demoNotice(banner)] : [])].join('\n\n');
}
