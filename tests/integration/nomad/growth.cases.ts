// From a blocked job to new agents and back, through Berth's schedules and the example client.
import { expect, test } from 'vitest';
import { prepareMachineClient } from '../../../apps/api/test/support/machine-client.js';
import { eventually } from '../../../apps/api/test/support/world.js';
import { BERTH_RULES, until } from './support/cluster.js';
import { connect } from './support/connect.js';
import { job } from './support/jobs.js';

const CLIENT_PORT = 24680;
const secret = `whsec_${Buffer.alloc(32, 'key').toString('base64')}`;
const schedule = { mode: 'auto', intervalSeconds: 1 };

/** Every agent of the suite has this size. */
const flavor = (id, price) => ({ id, price, cpuMhz: 4000, memoryMiB: 4096, meta: { disk: id } });
const pool = {
  id: 'elastic',
  node_pool: 'elastic',
  node_class: 'burst',
  datacenter: 'dc3',
  maxNodes: 2,
  drivers: ['raw_exec'],
  reserved: { cpuMhz: 500, memoryMiB: 512 },
  flavors: [flavor('hdd', 0.1), flavor('ssd', 0.2)],
};

export function growthCases(nomad, { newWorld }) {
  const register = (Job) => nomad.post(`/jobs?namespace=${Job.Namespace}`, { Job });

  test('a canary that finds no room is pending at the size of the new version, until the job stops', async () => {
    const version = (memory) =>
      job('shop', { count: 2, memory, group: { Update: { MaxParallel: 1, Canary: 1 } } });
    await nomad.run(version(64));
    const { read } = await connect(nomad.options);
    const pending = async () => (await read()).pending;
    expect(await pending()).toEqual([]);
    await register(version(8192));
    await eventually(pending).toMatchObject([{ name: 'default/shop.main[0]', memoryMiB: 8192 }]);
    await nomad.call('DELETE', '/job/shop');
    await eventually(pending).toEqual([]);
  });

  // This one goes last, since it adds nodes.
  test('a job blocks, nodes are ordered and join, the job runs, and a node is drained and ended', async () => {
    const machines = new Map();
    const ended = [];
    const startClient = await prepareMachineClient({
      start({ BERTH_MACHINE_NAME: name, BERTH_ZONE: datacenter, BERTH_LABELS }) {
        const labels = JSON.parse(BERTH_LABELS);
        const settings = `meta { disk = "${labels['meta.disk']}" }`;
        const { node_class: nodeClass, node_pool: nodePool } = labels;
        machines.set(name, { name, datacenter, nodeClass, nodePool, settings });
        nomad.startClient(machines.get(name));
      },
      async end({ BERTH_NODE_NAME: name }) {
        ended.push({ name, left: (await nomad.live()).filter((row) => row.NodeName === name) });
        await nomad.terminate(name);
      },
    });

    // No node runs the system job yet. Its share leaves room for only one replica on each node.
    await nomad.post('/node/pool/elastic', { Name: 'elastic' });
    const logs = job('logs', { type: 'system', nodePool: 'elastic', cpu: 600 });
    await register({ ...logs, Priority: 90 });
    const constraints = [{ LTarget: '${meta.disk}', Operand: '=', RTarget: 'ssd' }];
    const api = (count) =>
      job('api', { namespace: 'payments', nodePool: 'elastic', cpu: 1500, constraints, count });

    const listing = 'namespace "*" { capabilities = ["list-jobs"] }';
    const { SecretID: token } = await nomad.tokenWith(BERTH_RULES, listing);
    const cluster = {
      id: 'nomad',
      connector: 'nomad',
      pollSeconds: 0.6,
      options: { ...nomad.options, token, node_pool: 'elastic', pools: [pool] },
      policy: { scaleOut: { schedule }, scaleIn: { schedule: { ...schedule, holdRounds: 2 } } },
      webhook: { url: `http://127.0.0.1:${CLIENT_PORT}`, secret },
    };
    const berth = await (await newWorld()).serve({ clusters: [cluster] });
    await startClient({ berth, secret, port: CLIENT_PORT });
    const actions = () => berth.actions('nomad');
    const size = async () =>
      (await berth.cluster('nomad')).pools.find(({ id }) => id === 'elastic').size;

    await nomad.run(api(2));
    const order = {
      status: 'SUCCEEDED',
      flavorId: 'ssd',
      zone: 'dc3',
      cost: 0.4,
      packing: [['payments/api.main[0]'], ['payments/api.main[1]']],
      nodeIds: [expect.any(String), expect.any(String)],
    };
    await eventually(actions).toMatchObject([order]);
    await eventually(() => nomad.placesOf('api')).toEqual([...machines.keys()]);
    await eventually(() => berth.cluster('nomad')).toMatchObject({
      pending: [],
      warnings: expect.not.arrayContaining([expect.stringContaining('berth-')]),
    });

    await nomad.run(api(1));
    await eventually(actions).toMatchObject([{ status: 'SUCCEEDED', stage: 'DRAINED' }, order]);
    const [kept] = await nomad.placesOf('api');
    const name = [...machines.keys()].find((one) => one !== kept);
    expect(ended).toEqual([{ name, left: [] }]);

    // Once Nomad has missed the machine, it leaves its pool, and takes work if it is started again.
    await eventually(actions).toMatchObject([{ followingUp: false }, order]);
    await eventually(size).toBe(1);
    await berth.pause();
    nomad.startClient(machines.get(name));
    await until(async () => (await nomad.placesOf('logs')).includes(name));
  });
}
