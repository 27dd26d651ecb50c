import { parseInput, parseInventory } from '@berth/sdk';
import { beforeEach, onTestFinished, vi } from 'vitest';
import { nomad } from '../src/index.js';
import { startTestServer } from '../src/test-server/index.js';

// Whoever runs the tests may have a cluster of their own in these.
beforeEach(() => {
  for (const name of Object.keys(process.env))
    if (name.startsWith('NOMAD_')) vi.stubEnv(name, undefined);
  return () => vi.unstubAllEnvs();
});

export const parseOptions = (options) => parseInput(nomad.options, options);

export async function serve(options = {}) {
  const server = await startTestServer(options);
  onTestFinished(() => server.close());
  return server;
}

export async function connect(options, resolvePath = (path) => path) {
  const connection = await nomad.connect(parseOptions(options), { clusterId: 'test', resolvePath });
  onTestFinished(() => connection.close());
  const signal = () => new AbortController().signal;
  async function read(stop = signal()) {
    const { inventory, warnings } = await connection.read(stop);
    const snapshot = parseInventory(inventory);
    return {
      ...snapshot,
      warnings,
      inventory,
      node: (name) => snapshot.nodes.find((node) => node.labels.node_name === name),
      workload: (job) => snapshot.workloads.find((workload) => workload.labels.job === job),
    };
  }
  return {
    drainer: connection.drainer,
    read,
    surveyed: () => connection.survey(signal()).then(() => read()),
    check: () => connection.check(signal()),
  };
}

export const nodes = (...names) => names.map((name) => ({ name }));

/** A test server, and a connection to it. */
export async function setUp(cluster?, options = {}, serverOptions = {}) {
  const server = await serve({ cluster, ...serverOptions });
  const connection = await connect({ address: server.url, token: server.token, ...options });
  return { server, cluster: server.cluster, ...connection };
}

/** Nodes a and b with these jobs, and the drainer's methods aimed at a. */
export async function setUpRemoval(jobs = [], options = {}, changes = {}) {
  const world = await setUp({ nodes: nodes('a', 'b'), jobs }, options);
  const a = world.cluster.node('a');
  const order = {
    nodeId: a.id,
    decisionId: 'd1',
    wasCordoned: false,
    requireFit: true,
    ...changes,
  };
  const [cordon, drain, progress, restore, purge, readmit] = [
    'cordon',
    'drain',
    'progress',
    'restore',
    'purge',
    'readmit',
  ].map((method) => () => world.drainer[method](order, new AbortController().signal));
  return {
    ...world,
    a,
    order,
    cordon,
    drain,
    progress,
    restore,
    purge,
    readmit,
    start: async () => (await cordon()) ?? (await drain()),
    after: (seconds) => {
      world.server.skip(seconds);
      return progress();
    },
    posts: () => world.server.requests.filter(({ method }) => method === 'POST'),
  };
}

/** Empties the server's log, and returns the paths in it that start with `prefix`. */
export function takePaths(server, prefix = '') {
  const paths = server.requests.splice(0).map((request) => request.path);
  return paths.filter((path) => path.startsWith(prefix));
}
