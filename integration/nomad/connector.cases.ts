// What the connector and its test server assume about Nomad.
import { startTestServer } from '@berth/connector-nomad/test-server';
import { mismatch } from '@berth/sdk';
import { expect, onTestFinished, test } from 'vitest';
import { BERTH_RULES, until } from './support/cluster.js';
import { connect } from './support/connect.js';
import { job, on, onlyOn } from './support/jobs.js';

const named = (snapshot, name) => snapshot.nodes.find((node) => node.labels.node_name === name);

const outcomeOf = (removal) =>
  until(() => removal.progress().then((progress) => progress.state !== 'draining' && progress));

/** A snapshot without what no two clusters share. */
function likeness({ nodes, workloads, pools }) {
  const nameOf = (id) => nodes.find((node) => node.id === id).labels.node_name;
  const blank = { id: '', createIndex: 0, node_id: '', address: '' };
  return {
    pools,
    nodes: nodes
      .toSorted((x, y) => x.createIndex - y.createIndex)
      .map((node) => ({ ...node, ...blank, labels: { ...node.labels, ...blank } })),
    workloads: new Set(workloads.map((one) => ({ ...one, id: '', nodeId: nameOf(one.nodeId) }))),
  };
}

export function connectorCases(nomad) {
  async function removalOf(name, options = {}) {
    const { removal, read } = await connect({ ...nomad.options, ...options });
    return { ...removal(await nomad.idOf(name)), read };
  }

  test('reads real Nomad, in pages, just as it reads the test server', async () => {
    const jobs = [
      { id: 'api', type: 'service', namespace: 'default', on: ['a'] },
      { id: 'report', type: 'batch', namespace: 'payments', on: ['b'] },
      { id: 'logs', type: 'system', namespace: 'payments', on: ['c'] },
      { id: 'patch', type: 'sysbatch', namespace: 'default', on: ['d'] },
    ];
    await Promise.all(jobs.map((one) => nomad.run(on(one.on[0], one.id, one))));
    const sizes = { cpuMhz: 4000, memoryMiB: 4096, reservedCpuMhz: 500, reservedMemoryMiB: 512 };
    const server = await startTestServer({
      cluster: {
        nodes: [
          ...['a', 'b'].map((name) => ({ name, nodeClass: 'web', ...sizes })),
          ...['c', 'd'].map((name) => ({ name, nodeClass: 'web', datacenter: 'dc2', ...sizes })),
          { name: 'worker', nodePool: 'workers', ...sizes },
        ],
        jobs: jobs.map((one) => ({
          ...one,
          cpuMhz: 100,
          memoryMiB: 64,
          spec: { Constraints: [onlyOn(one.on[0])] },
        })),
      },
    });
    onTestFinished(() => server.close());

    const real = await (await connect({ ...nomad.options, region: 'global', pageSize: 2 })).read();
    const model = await (await connect({ address: server.url, token: server.token })).read();
    expect(likeness(real)).toEqual(likeness(model));
    expect(named(real, 'b')).toMatchObject({ cpuCores: 3.5, memoryMiB: 3584, usedMemoryMiB: 64 });
  });

  test("maps a real job's constraints, and names the rest", async () => {
    const linux = { LTarget: '${attr.kernel.name}', Operand: '=', RTarget: 'linux' };
    const constraints = [linux, { Operand: 'distinct_hosts' }];
    const group = { Networks: [{ ReservedPorts: [{ Label: 'http', Value: 24680 }] }] };
    await nomad.run(job('api', { nodePool: 'all', datacenters: ['*1'], constraints, group }));
    const { nodes, workloads } = await (await connect(nomad.options)).read();
    const homes = nodes.filter((node) => !mismatch(workloads[0], node));
    expect(homes.map((node) => node.labels.node_name).sort()).toEqual(['a', 'b', 'worker']);
    expect(workloads[0]).toMatchObject({
      affinity: [{ mode: 'apart', scope: 'node' }],
      unchecked: [
        'constraint ${attr.kernel.name} = linux',
        'ephemeral disk',
        'static ports',
        'task drivers',
      ],
    });
  });

  test('accepts a token exactly when Nomad shows it the allocation, roles included', async () => {
    await nomad.run(job('checkout', { namespace: 'payments' }));
    const cases = [
      [true, 'node { policy = "read" } namespace "*" { policy = "read" }'],
      [false, 'node { policy = "read" } namespace "default" { policy = "read" }'],
      [false, BERTH_RULES, 'namespace "payments" { policy = "deny" }'],
      [false, BERTH_RULES, 'namespace "pay*" { capabilities = ["list-jobs"] }'],
      [
        false,
        BERTH_RULES,
        'namespace "payments" { variables { path "*" { capabilities = ["read"] } } }',
      ],
      [
        true,
        BERTH_RULES,
        'namespace "pay*" { capabilities = ["list-jobs"] }',
        'namespace "pay*" { policy = "read" }',
      ],
    ];
    for (const [sees, ...rules] of cases) {
      const direct = await nomad.tokenWith(...rules);
      const Policies = direct.Policies.map((Name) => ({ Name }));
      const role = await nomad.post('/acl/role', { Name: crypto.randomUUID(), Policies });
      const byRole = await nomad.post('/acl/token', { Type: 'client', Roles: [{ ID: role.ID }] });
      for (const { SecretID: token } of [direct, byRole]) {
        const headers = { 'x-nomad-token': token };
        const shown = await (
          await fetch(`${nomad.url}/v1/allocations?namespace=*`, { headers })
        ).text();
        const { read } = await connect({ address: nomad.url, token });
        const outcome = await read().then(
          ({ workloads }) => workloads[0].name,
          (error) => /lacks read-job/.exec(error.message)?.[0],
        );
        expect([rules, shown.includes('checkout'), outcome]).toEqual([
          rules,
          sees,
          sees ? 'checkout.main[0]' : 'lacks read-job',
        ]);
      }
    }
  });

  test('works with a management token, and with a workload identity', async () => {
    const JobACL = { Namespace: 'default', JobID: 'berth' };
    await nomad.post('/acl/policy/berth', { Name: 'berth', Rules: BERTH_RULES, JobACL });
    const berth = job('berth');
    berth.TaskGroups[0].Tasks[0].Identity = { Env: true };
    berth.TaskGroups[0].Tasks[0].Config.args[1] =
      'echo "\\"$NOMAD_TOKEN\\"" > local/token; exec sleep 600';
    await nomad.run(berth);
    const [{ ID }] = await nomad.live();
    const identity = await until(() => nomad.get(`/client/fs/cat/${ID}?path=main/local/token`));
    for (const token of [nomad.token, identity]) {
      const { check } = await connect({ address: nomad.url, token });
      expect(await check()).toMatchObject([{ level: 'ok' }, { level: 'ok' }]);
    }
  });

  test('at the deadline, batch work lives on unless asked, and a homeless service returns', async () => {
    await Promise.all([
      nomad.run(on('a', 'report', { type: 'batch', namespace: 'payments' })),
      nomad.run(on('b', 'patch', { type: 'sysbatch' })),
      nomad.run(on('c', 'doomed', { type: 'batch' })),
      nomad.run(on('d', 'checkout', { namespace: 'payments' })),
    ]);
    const removals = await Promise.all(
      ['a', 'b', 'c', 'd'].map((name) =>
        removalOf(name, { node_drain_deadline: '2s', killBatchAtDeadline: name === 'c' }),
      ),
    );
    for (const removal of removals) expect(await removal.start()).toBeUndefined();
    const failed = (text) => ({ state: 'failed', reason: expect.stringContaining(text) });
    expect(await Promise.all(removals.map(outcomeOf))).toEqual([
      failed('batch work still running: payments/report.main[0]'),
      failed('batch work still running: default/patch.main[0]'),
      { state: 'drained', note: 'the deadline cut batch work short: default/doomed.main[0]' },
      failed('no other node has room for payments/checkout.main[0]'),
    ]);

    for (const removal of removals) await removal.restore();
    await until(async () => (await nomad.placesOf('checkout')).includes('d'));
    const batch = (await nomad.live()).filter((row) => ['report', 'patch'].includes(row.JobID));
    expect(batch).toMatchObject([{ DesiredStatus: 'run' }, { DesiredStatus: 'run' }]);
  });

  test('a migrating disk has reached its new node by the time that the old one is drained', async () => {
    const cache = job('cache', { group: { EphemeralDisk: { Migrate: true, Sticky: true } } });
    cache.TaskGroups[0].Tasks[0].Config.args[1] =
      'test -e local/born || echo "\\"$NOMAD_ALLOC_ID\\"" > local/born; exec sleep 600';
    await nomad.run(cache);
    const [first] = await nomad.live();
    const removal = await removalOf(first.NodeName);
    await removal.start();
    expect(await outcomeOf(removal)).toEqual({ state: 'drained' });
    const [second] = await nomad.live();
    expect(second.ClientStatus).toBe('running');
    expect(await nomad.get(`/client/fs/cat/${second.ID}?path=main/local/born`)).toBe(first.ID);
  });

  test("tells its own drain from an operator's, new or old", async () => {
    await nomad.run(on('a', 'report', { type: 'batch' }));
    const replaced = await removalOf('a');
    await replaced.start();
    await nomad.drain('a', { DrainSpec: { Deadline: 3600e9 } });
    expect(await replaced.progress()).toMatchObject({ state: 'failed' });
    await replaced.restore();
    expect((await nomad.node('a')).DrainStrategy.Deadline).toBe(3600e9);

    const overtaken = await removalOf('b');
    await overtaken.cordon();
    await nomad.drain('b', { DrainSpec: { Deadline: 0 } });
    await until(async () => !(await nomad.node('b')).Drain);
    expect(await overtaken.start()).toEqual({ refused: 'someone else has drained the node' });
    await overtaken.restore();
    expect(named(await overtaken.read(), 'b')).toMatchObject({
      status: 'cordoned',
      protected: true,
    });

    await nomad.setEligibility('b', 'eligible');
    await overtaken.cordon();
    expect(named(await overtaken.read(), 'b')).toMatchObject({
      status: 'cordoned',
      protected: false,
    });
    await overtaken.restore();
    expect(named(await overtaken.read(), 'b').status).toBe('ready');
  });
}
