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
  const blank = { id: '', createIndex: 0, node_id: '', address: '', extra: {} };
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
    const worker = { nodePool: 'workers', hostVolumes: { data: { ReadOnly: false } }, ...sizes };
    const server = await startTestServer({
      cluster: {
        nodes: [
          ...['a', 'b'].map((name) => ({ name, nodeClass: 'web', ...sizes })),
          ...['c', 'd'].map((name) => ({ name, nodeClass: 'web', datacenter: 'dc2', ...sizes })),
          { name: 'worker', nodeClass: 'db,gpu', ...worker },
          { name: 'small', maxAllocs: 3, ...worker },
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

  test('lets a task group go to exactly the nodes on which Nomad would place it', async () => {
    const is = (LTarget, Operand, RTarget = '') => ({
      Constraints: [{ LTarget, Operand, RTarget }],
    });
    const groups = [
      is('${meta.rack}', '=', 'r2'),
      is('${meta.rack}', '!=', 'r2'),
      is('${meta.rack}', 'is_not_set'),
      is('${meta.rack}', 'regexp', '(?i)^R[[:digit:]]$'),
      is('${meta.tier}', '>', '9'),
      is('${meta.app}', 'semver', '>= 1.9.8'),
      is('${meta.app}', 'version', '>= 1.9'),
      is('${meta.app}', 'version', '~> 1.8'),
      is('${node.class}', 'set_contains_any', 'gpu,cache'),
      is('r1,r3', 'set_contains', '${meta.rack}'),
      { Networks: [{ DynamicPorts: [{ Label: 'http', HostNetwork: 'inner' }] }] },
      { Volumes: { v: { Name: 'v', Type: 'host', Source: 'data', ReadOnly: true } } },
      // Nomad adds a constraint of its own for a service.
      { Services: [{ Name: 'web', Provider: 'nomad' }] },
    ].map((group, at) => ({
      ...job('').TaskGroups[0],
      Name: `g${at}`,
      // Nomad judges a group that has no network by that of the group it placed before.
      Networks: [{ DynamicPorts: [{ Label: 'http' }] }],
      ...group,
    }));
    const names = ['a', 'b', 'c', 'd', 'worker'];
    const having = (id, ...allowed) => ({
      ...job(id, { nodePool: 'all', constraints: [onlyOn(...allowed)] }),
      TaskGroups: groups,
    });
    await nomad.run(having('api', ...names), groups.length);
    const snapshot = await (await connect(nomad.options)).read();
    expect(snapshot.workloads.flatMap((one) => one.unchecked)).toEqual([]);

    for (const name of names) {
      const { FailedTGAllocs } = await nomad.post('/job/trial/plan', {
        Job: having('trial', name),
      });
      const refused = snapshot.workloads.filter((one) => mismatch(one, named(snapshot, name)));
      expect([name, new Set(refused.map((one) => one.name))]).toEqual([
        name,
        new Set(Object.keys(FailedTGAllocs).map((group) => `api.${group}[0]`)),
      ]);
    }
  });

  test('charges for lifecycle tasks what the scheduler does, to the MiB', async () => {
    const api = on('a', 'api', { memory: 2000 });
    const [main] = api.TaskGroups[0].Tasks;
    const hook = (Hook, Sidecar, MemoryMB) => ({
      ...main,
      Name: `${Hook}-${MemoryMB}`,
      Lifecycle: { Hook, Sidecar },
      Resources: { CPU: 100, MemoryMB },
      ...(!Sidecar && { Config: { command: '/bin/true' } }),
    });
    const cases = [
      [3000, [hook('prestart', false, 3000)]],
      [
        2250,
        [hook('prestart', true, 200), hook('poststart', false, 50), hook('prestart', false, 900)],
      ],
      [2500, [hook('prestart', true, 200), hook('poststop', false, 2500)]],
    ];
    for (const [memoryMiB, hooks] of cases) {
      api.TaskGroups[0].Tasks = [main, ...hooks];
      await nomad.run(api);
      const { workloads } = await (await connect(nomad.options)).read();
      const fits = async (memory) =>
        !(await nomad.post('/job/rest/plan', { Job: on('a', 'rest', { memory }) })).FailedTGAllocs;
      const free = 3584 - workloads[0].memoryMiB;
      expect([workloads[0].memoryMiB, await fits(free), await fits(free + 1)]).toEqual([
        memoryMiB,
        true,
        false,
      ]);
      await nomad.stopJobs();
    }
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
    const mayStop = await nomad.tokenWith(
      BERTH_RULES,
      'namespace "*" { capabilities = ["alloc-lifecycle"] }',
    );
    const killing = { killBatchAtDeadline: true, token: mayStop.SecretID };
    const removals = await Promise.all(
      ['a', 'b', 'c', 'd'].map((name) =>
        removalOf(name, { node_drain_deadline: '2s', ...(name === 'c' && killing) }),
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
