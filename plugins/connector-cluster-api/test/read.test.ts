import { kubeNode } from '@berth/kubernetes/test-server';
import { describe, expect, it } from 'vitest';
import { AUTOSCALER, CAPACITY, connect, deployment, machine, signal } from './support.js';

const AUTOSCALED = {
  'berth/max-size': undefined,
  [`${AUTOSCALER}-min-size`]: '1',
  [`${AUTOSCALER}-max-size`]: '5',
};
const UNSIZED = { [`${CAPACITY}cpu`]: undefined, [`${CAPACITY}memory`]: undefined };
const readOf = async (given) => (await connect(given)).read();
const flavorOf = async (given) => (await readOf(given)).pools[0].flavors[0];

describe('pools', () => {
  it.each(['v1beta1', 'v1beta2'])('come from annotations, in %s', async (version) => {
    const large = { 'berth/flavor': 'large', 'berth/priority': '7' };
    const { pools, warnings } = await readOf({
      version,
      deployments: [
        deployment('large-a', { ...large, 'berth/pool-priority': '-3' }, { replicas: 2 }),
        deployment('large-b', { ...large, ...AUTOSCALED }, { zone: 'z2' }),
        deployment('spot', { 'berth/pool': 'spot' }),
        deployment('foreign', {}, { clusterName: 'dev' }),
        deployment('unclaimed', { 'berth/pool': undefined, ...AUTOSCALED }),
      ],
    });
    expect(pools).toMatchObject([
      {
        id: 'general',
        priority: -3,
        minNodes: 1,
        flavors: [
          { id: 'large', zone: 'z1', priority: 7, maxNodes: 10, targetNodes: 2 },
          { id: 'large', zone: 'z2', priority: 7, maxNodes: 5, targetNodes: 0 },
        ],
      },
      { id: 'spot', priority: 0, flavors: [{ id: 'spot' }] },
    ]);
    expect(warnings).toEqual([]);
  });

  it.each([
    [{ 'cluster.x-k8s.io/paused': '' }, 'it is paused'],
    [{ 'berth/max-size': undefined }, `annotate ${AUTOSCALER}-max-size`],
    [{ 'berth/min-size': '11' }, 'min-size is above'],
    [{ 'berth/priority': 'high' }, 'berth/priority must be a whole number'],
    [{ [`${CAPACITY}memory`]: '8GB' }, 'memory is wrong: "8GB" is not a quantity'],
    [{ [`${CAPACITY}taints`]: 'gpu=true' }, 'KEY=VALUE:EFFECT'],
    [{ [`${CAPACITY}maxPods`]: '1.5' }, 'must be a whole number'],
    [UNSIZED, `annotate ${CAPACITY}cpu`],
  ])('lose only the flavor with %j', async (annotations, why) => {
    const { pools, warnings } = await readOf({
      deployments: [deployment('bad', annotations), deployment('good')],
    });
    expect(pools[0].flavors.map(({ unavailable }) => unavailable)).toEqual([
      expect.stringContaining(why),
      undefined,
    ]);
    expect(warnings).toEqual([expect.stringContaining('fleet/bad cannot grow')]);
  });

  it.each([
    [[{}, {}], undefined],
    [[{ 'berth/min-size': '0' }, {}], undefined],
    [[{ 'berth/min-size': '0' }, { [`${AUTOSCALER}-min-size`]: '0' }], 0],
    [[{ 'berth/min-size': '2' }, {}], 2],
    [[{ 'berth/min-size': '2', 'berth/priority': 'high' }, { 'berth/min-size': '1' }], 3],
    [[{ 'berth/min-size': 'two' }, { 'berth/min-size': '0' }], 4],
  ])('of deployments with %j have the minimum %s', async (annotations, minNodes) => {
    const deployments = annotations.map((own, at) => deployment(`d${at}`, own, { replicas: 4 }));
    const { inventory } = await (await connect({ deployments })).connection.read(signal);
    expect(inventory.pools[0].minNodes).toBe(minNodes);
  });

  it('grow no further than Cluster API would cut them back to', async () => {
    const deployments = [deployment('a', { ...AUTOSCALED, 'berth/max-size': '20' })];
    expect((await flavorOf({ deployments })).maxNodes).toBe(5);
  });

  it.each([
    [{ conditions: [{ type: 'Paused', status: 'False' }] }, undefined],
    [{ conditions: [{ type: 'Paused', status: 'True' }] }, 'it or its Cluster is paused'],
    [
      { v1beta2: { conditions: [{ type: 'Paused', status: 'True' }] } },
      'it or its Cluster is paused',
    ],
  ])("see their Cluster's pause in the status %j", async (status, unavailable) => {
    const deployments = [{ ...deployment('a'), status }];
    expect((await flavorOf({ deployments })).unavailable).toBe(unavailable);
  });

  it('warn of annotations that clash or lack a pool', async () => {
    const { pools, warnings } = await readOf({
      deployments: [
        deployment('a', { 'berth/pool-priority': '1' }),
        deployment('b', { 'berth/pool-priority': '2' }),
        deployment('copy', { 'berth/flavor': 'a' }),
        deployment('stray', { 'berth/pool': undefined }),
      ],
    });
    expect(pools).toMatchObject([{ priority: 2, flavors: [{ id: 'a' }, { id: 'b' }] }]);
    expect(warnings).toEqual([
      expect.stringContaining('fleet/copy is left out: fleet/a has the same pool, flavor and zone'),
      expect.stringContaining('fleet/stray is left out'),
      expect.stringContaining('several values of berth/pool-priority'),
    ]);
  });

  it('need a namespace when two clusters share a name', async () => {
    const deployments = [deployment('a'), deployment('b')];
    deployments[1].metadata.namespace = 'other';
    await expect(readOf({ deployments })).rejects.toThrow('set the option namespace');
    const { pools } = await readOf({ deployments, options: { namespace: 'fleet' } });
    expect(pools[0].flavors).toMatchObject([{ id: 'a' }]);
  });

  it('need a version that Berth knows', async () => {
    await expect(readOf({ version: 'v1alpha4' })).rejects.toThrow('serves neither');
  });
});

describe('a flavor without nodes', () => {
  const template = {
    metadata: { name: 'a' },
    spec: { template: { spec: { instanceType: 'm7g.large' } } },
    status: { capacity: { cpu: 2, memory: '4000Mi' }, nodeInfo: { architecture: 'arm64' } },
  };

  it("has its template's capacity, less the default reserve", async () => {
    const deployments = [deployment('a', UNSIZED)];
    expect(
      await flavorOf({ deployments, templates: [template], options: { reserve: undefined } }),
    ).toMatchObject({
      cpuCores: 2,
      memoryMiB: 3700,
      maxWorkloads: 110,
      labels: { 'kubernetes.io/arch': 'arm64', 'node.kubernetes.io/instance-type': 'm7g.large' },
    });
  });

  it('finds its template although the reference names a version that is gone', async () => {
    const old = deployment('a', UNSIZED);
    const apiVersion = 'infrastructure.cluster.x-k8s.io/v1alpha4';
    Object.assign(old.spec.template.spec.infrastructureRef, { apiGroup: undefined, apiVersion });
    expect((await flavorOf({ deployments: [old], templates: [template] })).cpuCores).toBe(2);
  });

  it("has the taints of its Machines, and the annotation's", async () => {
    const tainted = deployment('a', { [`${CAPACITY}taints`]: 'spot:NoExecute' });
    const taints = [{ key: 'gpu', effect: 'NoSchedule', propagation: 'Always' }];
    Object.assign(tainted.spec.template.spec, { taints });
    expect((await flavorOf({ deployments: [tainted] })).taints).toEqual([
      { key: 'gpu', value: '', effect: 'NoSchedule' },
      { key: 'spot', value: '', effect: 'NoExecute' },
    ]);
  });

  it('prefers annotations', async () => {
    const annotations = {
      [`${CAPACITY}maxPods`]: '30',
      [`${CAPACITY}gpu-type`]: 'amd.com/gpu',
      [`${CAPACITY}gpu-count`]: '2',
      [`${CAPACITY}ephemeral-disk`]: '100G',
      [`${CAPACITY}labels`]: 'team=ml, blank=',
      [`${CAPACITY}taints`]: 'gpu=true:NoSchedule,spot:NoExecute',
    };
    const given = { deployments: [deployment('a', annotations)], templates: [template] };
    expect(await flavorOf({ ...given, options: { reserve: { cpuCores: 0.1 } } })).toMatchObject({
      cpuCores: 3.9,
      memoryMiB: 8192,
      maxWorkloads: 30,
      extra: { 'amd.com/gpu': 2, 'ephemeral-storage': 9e10 },
      labels: { team: 'ml', blank: '' },
      taints: [
        { key: 'gpu', value: 'true', effect: 'NoSchedule' },
        { key: 'spot', value: '', effect: 'NoExecute' },
      ],
    });
  });

  it('names the right to read its template, if it needs it', async () => {
    const { management, read } = await connect({
      deployments: [deployment('a', UNSIZED), deployment('b')],
    });
    management.forbidden = ['testmachinetemplates'];
    expect((await read()).warnings).toEqual([
      expect.stringMatching(/fleet\/a cannot grow.*may not list testmachinetemplates/),
    ]);
  });
});

describe('nodes', () => {
  it('belong to their deployment even before the Machine names them', async () => {
    const { nodes, pools } = await readOf({
      deployments: [deployment('a', UNSIZED, { replicas: 4 })],
      machines: [
        machine('a', 'm1', { nodeRef: { name: 'by-ref' } }),
        { ...machine('a', 'm2'), spec: { providerID: 'test://2' } },
        machine('a', 'm3', { addresses: [{ type: 'InternalIP', address: '10.0.0.3' }] }),
        machine('a', 'by-name'),
      ],
      nodes: [
        kubeNode('by-ref', { cpu: '3' }),
        kubeNode('by-id', { providerID: 'test://2' }),
        kubeNode('by-ip', { internalIP: '10.0.0.3' }),
        kubeNode('by-name'),
        kubeNode('control', { providerID: 'test://9', internalIP: '10.0.0.9' }),
      ],
    });
    expect(nodes.map(({ poolId, flavorId, zone }) => [poolId, flavorId, zone].join())).toEqual([
      ...Array(4).fill('general,a,z1'),
      ',,',
    ]);
    expect(pools[0].flavors[0].cpuCores).toBe(3);
    expect(pools[0].flavors[0].unavailable).toBeUndefined();
  });

  it.each([
    [machine('a', 'm', {}, 60), []],
    [machine('a', 'm', {}, 16 * 60), [expect.stringMatching(/0 of its 1 replicas.*15 minutes/)]],
    [machine('a', 'm', { phase: 'Failed' }), [expect.stringContaining('The Machine m failed')]],
  ])('that do not come give a warning: %#', async (waiting, warnings) => {
    const deployments = [deployment('a', {}, { replicas: 1 })];
    expect((await readOf({ deployments, machines: [waiting] })).warnings).toEqual(warnings);
  });
});

it.each([
  ['cluster-autoscaler', {}, expect.stringContaining('Cluster Autoscaler scales it')],
  ['cluster-autoscaler', { clusterAutoscaler: 'absent' }, undefined],
  ['berth', {}, undefined],
])(
  'a deployment whose replicas %s wrote, under %j, is unavailable: %s',
  async (manager, options, why) => {
    const scaled = deployment('a', AUTOSCALED);
    Object.assign(scaled.metadata, { managedFields: [{ manager, subresource: 'scale' }] });
    const { connection, read } = await connect({ deployments: [scaled], options });
    expect((await read()).pools[0].flavors[0].unavailable).toEqual(why);
    const order = { poolId: 'general', flavorId: 'a', zone: 'z1', count: 1 };
    expect((await connection.scaler.prepare(order, signal)).refused).toEqual(why);
  },
);

describe('a check', () => {
  const problemsOf = async (given) =>
    (await (await connect(given)).connection.check(signal)).filter(({ level }) => level !== 'ok');
  const sound = {
    deployments: [deployment('a', AUTOSCALED)],
    options: { clusterAutoscaler: 'absent' },
  };

  it.each([
    [{}, []],
    [{ deployments: [] }, ['No MachineDeployment of the cluster prod']],
    [{ options: {} }, ['only one scaler may own it']],
    [{ deployments: [deployment('a', AUTOSCALED, { replicas: 6 })] }, ['go from 6 replicas to 5']],
    [{ deniedVerb: 'update' }, ['but not order them']],
    [{ version: 'v1alpha4' }, ['serves neither']],
  ])('finds what is wrong: %#', async (given, messages) => {
    expect(await problemsOf({ ...sound, ...given })).toMatchObject(
      messages.map((text) => ({ message: expect.stringContaining(text) })),
    );
  });

  it("never advises taking Cluster Autoscaler's annotations off", async () => {
    const [{ fix }] = await problemsOf({ deployments: sound.deployments });
    expect(fix).toMatch(/^keep its size annotations, .*--node-group-auto-discovery/);
  });

  it.each([
    [{}, 'warning'],
    [{ 'topology.cluster.x-k8s.io/owned': '' }, 'error'],
    [{ 'kustomize.toolkit.fluxcd.io/name': 'fleet' }, 'error'],
  ])("catches a deployment with only Berth's sizes, and the labels %j", async (labels, level) => {
    const exposed = deployment(
      'a',
      { 'berth/min-size': '2', 'berth/max-size': '30' },
      { replicas: 20 },
    );
    Object.assign(exposed.metadata, { labels });
    const message = expect.stringContaining('fleet/a would go from 20 replicas to 1');
    const command = `kubectl -n fleet annotate --overwrite machinedeployment a ${AUTOSCALER}-min-size=2 ${AUTOSCALER}-max-size=30`;
    expect(await problemsOf({ deployments: [exposed] })).toEqual([
      { level, message, fix: expect.stringContaining(command) },
    ]);
    const { warnings } = await readOf({ deployments: [exposed] });
    expect(warnings).toEqual(level === 'error' ? [message] : []);
  });

  it('tells once of budgets that Berth may not list', async () => {
    const { workload, connection } = await connect(sound);
    workload.forbidden = ['poddisruptionbudgets'];
    expect((await connection.check(signal)).filter(({ level }) => level !== 'ok')).toMatchObject([
      { level: 'warning', fix: expect.stringContaining('list poddisruptionbudgets') },
    ]);
  });
});
