// Simulated backends on loopback, to be read by the real connectors.
import { randomBytes, randomUUID } from 'node:crypto';

export const DEMO_IDS = { proxmox: 'demo', nomad: 'demo-nomad', cce: 'demo-cce' } as const;
export const DEMO_TEMPLATE = 'debian-13';

/** Often enough to watch a drain or a delivery. */
const POLL_SECONDS = 1;

/** A demo should not wait a quarter of an hour before it recommends. */
const RECOMMEND = { schedule: { mode: 'recommend', holdRounds: 1 } };

/** The connector takes each option that is left out from a NOMAD_* variable, so none is. */
const UNUSED_NOMAD_OPTIONS = {
  region: 'global',
  httpAuth: 'unused:unused',
  skipVerify: false,
  // Over plain HTTP these are never read.
  tlsServerName: 'unused',
  caFile: 'unused',
  caPath: 'unused',
  clientCertFile: 'unused',
  clientKeyFile: 'unused',
};

export interface Demo {
  /** Written as in the configuration file. */
  readonly cluster: object;
  close(): Promise<void>;
}

function clusterOf(connector: keyof typeof DEMO_IDS, options: object, pollSeconds?: number) {
  return { id: DEMO_IDS[connector], connector, labels: { demo: 'true' }, options, pollSeconds };
}

async function startProxmox(): Promise<Demo> {
  const { demoCluster, maintenanceAcl, startTestServer, withFullStorage } =
    await import('@berth/connector-proxmox/test-server');
  const server = await startTestServer({
    cluster: withFullStorage(demoCluster()),
    acl: maintenanceAcl(),
  });
  const options = { urls: [server.url], token: server.token };
  return {
    cluster: { ...clusterOf('proxmox', options), policy: { rebalance: RECOMMEND } },
    close: () => server.close(),
  };
}

async function startNomad(): Promise<Demo> {
  const { demoPools, startDemoClient, startTestServer } =
    await import('@berth/connector-nomad/test-server');
  const server = await startTestServer();
  // Or the ledger would take these nodes for those that an earlier start has removed.
  for (const node of server.cluster.nodes) Object.assign(node, { id: randomUUID() });
  const options = {
    ...UNUSED_NOMAD_OPTIONS,
    address: server.url,
    token: server.token,
    pools: demoPools(),
  };
  const client = await startDemoClient(server.cluster);
  const webhook = { url: client.url, secret: `whsec_${randomBytes(32).toString('base64')}` };
  const policy = { scaleIn: RECOMMEND };
  return {
    cluster: { ...clusterOf('nomad', options, POLL_SECONDS), policy, webhook },
    close: () => client.close().then(server.close),
  };
}

async function startCce(): Promise<Demo> {
  const { startTestServer } = await import('@berth/connector-cce/test-server');
  const server = await startTestServer();
  const options = { ...server.options, nodeRemoval: 'delete' };
  return { cluster: clusterOf('cce', options, POLL_SECONDS), close: () => server.close() };
}

export const DEMO_STARTERS: readonly (() => Promise<Demo>)[] = [startProxmox, startNomad, startCce];
