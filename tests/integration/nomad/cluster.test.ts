// All cases share one real cluster, and each leaves it with no jobs.
import { afterAll, afterEach, beforeAll, describe } from 'vitest';
import { useWorlds } from '../../../apps/api/test/support/world.js';
import { connectorCases } from './connector.cases.js';
import { constraintCases } from './constraints.cases.js';
import { growthCases } from './growth.cases.js';
import { noHarmCases } from './no-harm.cases.js';
import { savedCases } from './saved.cases.js';
import { scaleInCases } from './scale-in.cases.js';
import { berthsFor } from './support/berth.js';
import { BERTH_RULES, startCluster } from './support/cluster.js';

const web = (name, datacenter, settings?) => ({
  name,
  datacenter,
  nodeClass: 'web',
  nodePool: 'default',
  settings,
});
/** Each has a host volume of the same name. */
const worker = (name, nodeClass, more = '') => ({
  name,
  datacenter: 'dc1',
  nodeClass,
  nodePool: 'workers',
  settings: `host_volume "data" { path = "/tmp" }\n${more}`,
});
const CERTS = 'host_volume "certs" {\npath = "/tmp"\nread_only = true\n}';
const CLIENTS = [
  web('a', 'dc1', 'meta { rack = "r1", tier = "9", app = "1.9.7" }'),
  web('b', 'dc1', `meta { rack = "r2", tier = "10", app = "1.10.0-rc.1" }\n${CERTS}`),
  web('c', 'dc2', 'host_network "inner" { cidr = "127.0.0.0/8" }'),
  web('d', 'dc2'),
  worker('worker', 'db,gpu'),
  worker('small', '', 'node_max_allocs = 3'),
];

/** Filled in once the cluster is up. */
const nomad = {};

beforeAll(async () => {
  Object.assign(nomad, await startCluster(CLIENTS));
  await nomad.post('/namespace/payments', { Name: 'payments' });
  const { SecretID: token } = await nomad.tokenWith(BERTH_RULES);
  nomad.options = { address: nomad.url, token };
});
afterEach(() => nomad.reset());
afterAll(() => nomad.stop?.());

describe('the connector', () => {
  savedCases(nomad);
  connectorCases(nomad);
  constraintCases(nomad);
});
describe('a Berth server', () => {
  const berths = berthsFor(nomad, useWorlds());
  noHarmCases(nomad, berths);
  scaleInCases(nomad, berths);
  growthCases(nomad, berths);
});
