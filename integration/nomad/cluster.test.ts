// All cases share one real cluster, and each leaves it with no jobs.
import { afterAll, afterEach, beforeAll, describe } from 'vitest';
import { connectorCases } from './connector.cases.js';
import { scaleInCases } from './scale-in.cases.js';
import { BERTH_RULES, startCluster } from './support/cluster.js';

const web = (name, datacenter) => ({ name, datacenter, nodeClass: 'web', nodePool: 'default' });

/** Filled in once the cluster is up. */
const nomad = {};

beforeAll(async () => {
  const worker = { name: 'worker', datacenter: 'dc1', nodeClass: '', nodePool: 'workers' };
  const clients = [web('a', 'dc1'), web('b', 'dc1'), web('c', 'dc2'), web('d', 'dc2'), worker];
  Object.assign(nomad, await startCluster(clients));
  await nomad.post('/namespace/payments', { Name: 'payments' });
  const { SecretID: token } = await nomad.tokenWith(BERTH_RULES);
  nomad.options = { address: nomad.url, token };
});
afterEach(() => nomad.reset());
afterAll(() => nomad.stop?.());

describe('the connector', () => {
  connectorCases(nomad);
});
describe('a Berth server', () => {
  scaleInCases(nomad);
});
