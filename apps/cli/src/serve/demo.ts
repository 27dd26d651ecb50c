export const DEMO_CLUSTER_ID = 'demo';
export const DEMO_TEMPLATE = 'debian-13';

export interface Demo {
  /** Written as in the configuration file. */
  readonly cluster: object;
  close(): Promise<void>;
}

/** A simulated Proxmox cluster on loopback, to be read by the real connector. */
export async function startDemo(): Promise<Demo> {
  const { startTestServer } = await import('@berth/connector-proxmox/test-server');
  const server = await startTestServer();
  return {
    cluster: {
      id: DEMO_CLUSTER_ID,
      connector: 'proxmox',
      labels: { demo: 'true' },
      options: { urls: [server.url], token: server.token },
    },
    close: () => server.close(),
  };
}
