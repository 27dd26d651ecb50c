import { parseInventory } from '@berth/sdk';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import {
  checkDraining,
  connectKubernetes,
  createDrainer,
  kubernetesOptions,
} from '../src/index.js';
import {
  kubeBudget,
  kubeNode,
  kubePod,
  kubeVolume,
  startKubernetesServer,
} from '../src/test-server/index.js';

const signal = new AbortController().signal;
const OPTIONS = { nodeRemoval: 'drain', drainTimeoutSeconds: 600 } as const;
const WEB = { app: 'web' };
const saying = (words) => expect.stringContaining(words);

function replica(name, fields = {}) {
  const pod = kubePod(name, {
    nodeName: 'a',
    owner: 'ReplicaSet',
    labels: WEB,
    cpu: '1',
    ...fields,
  });
  for (const owner of pod.metadata.ownerReferences ?? []) owner.uid = name.split('-')[0];
  return pod;
}

function skipSeconds(seconds) {
  vi.setSystemTime(Date.now() + seconds * 1000);
  onTestFinished(() => void vi.useRealTimers());
}

/** Node `a` is to go, and `b` has room. */
async function setUp(settings = {}, more = {}) {
  const nodes = [kubeNode('a'), kubeNode('b')];
  const server = await startKubernetesServer({ nodes, bind: true, ...settings });
  onTestFinished(() => server.close());
  const access = kubernetesOptions.parse({ server: server.url, token: server.token });
  const kubernetes = connectKubernetes(access, { resolvePath: (path) => path });
  const drainer = createDrainer(kubernetes.api, OPTIONS);
  const order = { nodeId: 'a', decisionId: 'd1', wasCordoned: false, requireFit: true, ...more };
  const call = (method) => drainer[method](order, signal);
  return {
    server,
    kubernetes,
    call,
    node: server.nodes[0],
    begin: async () => (await call('cordon')) ?? call('drain'),
    onA: () =>
      server.pods.filter(({ spec }) => spec.nodeName === 'a').map(({ metadata }) => metadata.name),
  };
}

test('a drain evicts one pod of a controller at a time, and leaves the daemons', async () => {
  const pods = ['web-1', 'web-2', 'api-1'].map((name) => replica(name));
  const { server, begin, call, onA } = await setUp({
    pods: [...pods, replica('logs', { owner: 'DaemonSet' })],
  });
  expect(await begin()).toBeUndefined();
  expect(onA()).toHaveLength(4);

  server.bind = false;
  await call('progress');
  expect(await call('progress')).toEqual({
    state: 'draining',
    waitingFor: saying('room on another node'),
  });
  expect(onA()).toEqual(['web-2', 'logs']);

  server.bind = true;
  await call('progress');
  expect(await call('progress')).toEqual({
    state: 'draining',
    waitingFor: 'its pods to be replaced',
  });
  skipSeconds(1);
  expect([await call('progress'), onA()]).toEqual([{ state: 'drained' }, ['logs']]);
});

test("a controller's next pod waits until the last one's replacement is Ready", async () => {
  const { server, begin, call, onA } = await setUp({ pods: [replica('web-1'), replica('web-2')] });
  await begin();
  await call('progress');
  const replacement = server.pods.at(-1);
  replacement.metadata.creationTimestamp = new Date().toISOString();
  replacement.spec.nodeName = 'b';
  replacement.status = { phase: 'Running', conditions: [{ type: 'Ready', status: 'False' }] };
  expect(await call('progress')).toMatchObject({ waitingFor: saying('to be Ready') });
  expect(onA()).toEqual(['web-2']);
  replacement.status.conditions[0].status = 'True';
  await call('progress');
  expect(onA()).toEqual([]);
});

describe('a node with a network volume', () => {
  const mounting = (claimName) => [{ name: 'v', persistentVolumeClaim: { claimName } }];
  const names = ['db', 'logs'];
  const withVolumes = (forbidden = []) =>
    setUp({
      forbidden,
      pods: [
        replica('db-0', { owner: 'StatefulSet', volumes: mounting('db') }),
        replica('logs', { owner: 'DaemonSet', volumes: mounting('logs') }),
      ],
      claims: names.map((name) => ({
        metadata: { name },
        spec: { volumeName: name },
        status: { phase: 'Bound' },
      })),
      volumes: names.map((name) => ({ metadata: { name }, spec: { csi: { driver: 'ebs' } } })),
      attachments: names.map((name) => ({
        metadata: { name },
        spec: { nodeName: 'a', source: { persistentVolumeName: name } },
      })),
    });

  test("is drained once that is detached, whatever becomes of a daemon's", async () => {
    const { server, begin, call } = await withVolumes();
    await begin();
    await call('progress');
    expect(await call('progress')).toMatchObject({ waitingFor: 'volumes to detach: db' });
    server.attachments.shift();
    await call('progress');
    skipSeconds(1);
    expect(await call('progress')).toEqual({ state: 'drained' });
  });

  test('is not drained if Berth could not see that', async () => {
    const { node, begin } = await withVolumes(['volumeattachments']);
    node.status.volumesAttached = [{ name: 'kubernetes.io/csi/ebs^1', devicePath: '' }];
    expect(await begin()).toEqual({ refused: saying('right to list volumeattachments') });
  });
});

describe('the node is kept, before the drain and during it,', () => {
  const annotate = (object, key) =>
    (object.metadata.annotations = { ...object.metadata.annotations, [key]: 'true' });
  const closed = kubeBudget('web', WEB, 0);
  Object.assign(closed.status, { desiredHealthy: 1, expectedPods: 1 });

  test.each([
    ['karpenter.sh/do-not-disrupt', ({ pods }) => annotate(pods[0], 'karpenter.sh/do-not-disrupt')],
    [
      'scale-down-disabled',
      ({ nodes }) => annotate(nodes[0], 'cluster-autoscaler.kubernetes.io/scale-down-disabled'),
    ],
    ['no controller', ({ pods }) => pods.push(replica('bare', { owner: undefined }))],
    ['allows no disruption', ({ budgets }) => budgets.push(closed)],
    [
      'both select it',
      ({ budgets }) => budgets.push(kubeBudget('one', WEB, 1), kubeBudget('two', WEB, 1)),
    ],
    ['PersistentVolume pg', ({ volumes }) => volumes.push(kubeVolume('pg', 'a'))],
    [
      'right to list poddisruptionbudgets',
      ({ forbidden }) => forbidden.push('poddisruptionbudgets'),
    ],
    ['not Ready', ({ nodes }) => (nodes[0].status.conditions = [])],
    [
      'another scaler',
      ({ nodes }) => (nodes[0].spec.taints = [{ key: 'ToBeDeletedByClusterAutoscaler' }]),
    ],
    ['uncordoned', ({ nodes }) => (nodes[0].spec.unschedulable = false)],
  ])('for the reason %s', async (words, change) => {
    for (const isDuring of [false, true]) {
      const { server, call, onA } = await setUp({ pods: [replica('web-1')] });
      await call('cordon');
      if (isDuring) await call('drain');
      change(server);
      expect(await call(isDuring ? 'progress' : 'drain')).toEqual(
        isDuring ? { state: 'failed', reason: saying(words) } : { refused: saying(words) },
      );
      expect(onA()).toContain('web-1');
    }
  });
});

test.each(['uid', 'resourceVersion'])(
  'a pod whose %s has changed since the read is not evicted',
  async (field) => {
    const { server, begin, call, onA } = await setUp({ pods: [replica('web-1')] });
    await begin();
    server.faults.push({
      path: /eviction$/,
      before: () => (server.pods[0].metadata[field] = 'new'),
    });
    expect([await call('progress'), onA()]).toEqual([
      { state: 'draining', waitingFor: saying('Precondition failed') },
      ['web-1'],
    ]);
  },
);

describe('a drain fails', () => {
  test('when a budget holds it up for too long', async () => {
    const { begin, call } = await setUp({
      pods: [replica('web-1')],
      budgets: [kubeBudget('web', WEB, 0)],
    });
    await begin();
    skipSeconds(590);
    expect(await call('progress')).toMatchObject({ waitingFor: saying('disruption budget') });
    skipSeconds(10);
    expect(await call('progress')).toMatchObject({
      reason: saying('waited 600 s for the eviction of default/web-1'),
    });
  });

  test.each([
    [true, { state: 'failed', reason: saying('no other node has room for default/web-1-') }],
    [false, { state: 'drained' }],
  ])('when a replacement has no room, if requireFit is %s', async (requireFit, ending) => {
    const { begin, call } = await setUp(
      { nodes: [kubeNode('a')], pods: [replica('web-1')] },
      { requireFit },
    );
    await begin();
    for (const _ of [1, 2]) expect(await call('progress')).toMatchObject({ state: 'draining' });
    skipSeconds(30);
    expect(await call('progress')).toEqual(ending);
  });

  test('when a pod comes back despite the cordon', async () => {
    const { server, begin, call } = await setUp({ pods: [replica('web-1')] });
    await begin();
    server.pods.push(replica('web-2'));
    expect(await call('progress')).toMatchObject({
      reason: 'the node has got new work: default/web-2',
    });
  });

  test("only after a stopping pod's grace period", async () => {
    const pod = replica('web-1');
    pod.metadata.deletionTimestamp = new Date(Date.now() + 3_600_000).toISOString();
    const { begin, call } = await setUp({ pods: [pod] });
    await begin();
    skipSeconds(4000);
    expect(await call('progress')).toMatchObject({ waitingFor: 'pods to stop: default/web-1' });
    skipSeconds(201);
    expect(await call('progress')).toMatchObject({ state: 'failed' });
  });
});

test.each([
  [false, saying('someone else has cordoned')],
  [true, undefined],
])("an operator's cordon stays, with wasCordoned %s", async (wasCordoned, refused) => {
  const { node, begin, call } = await setUp(
    { nodes: [kubeNode('a', { unschedulable: true })] },
    { wasCordoned },
  );
  expect((await begin())?.refused).toEqual(refused);
  await call('restore');
  expect([node.spec.unschedulable, node.metadata.annotations ?? {}]).toEqual([true, {}]);
});

test('without the right to evict, the check and the cordon name it, and the node is not touched', async () => {
  const { kubernetes, node, call } = await setUp({ forbidden: ['eviction'] });
  const fix = "grant Berth's account the RBAC right to create pods/eviction across the cluster";
  expect(await checkDraining(kubernetes.api, OPTIONS, signal)).toMatchObject({
    level: 'error',
    fix,
  });
  expect([await call('cordon'), node.spec.unschedulable]).toEqual([
    { refused: saying(fix) },
    undefined,
  ]);
});

test('where Berth drains, a budget keeps a node only if it is used up before the cordon', async () => {
  const budget = kubeBudget('web', WEB, 1);
  const { kubernetes, call } = await setUp({
    pods: [replica('web-1'), replica('web-2')],
    budgets: [budget],
  });
  const lock = async (drains) => {
    const { inventory } = (await kubernetes.read(signal)).inventory({
      pools: [],
      memberOf: () => undefined,
      drains,
    });
    return parseInventory(inventory).workloads[0].lock;
  };
  expect([await lock(false), await lock(true)]).toEqual([saying('its node has 2'), undefined]);
  budget.status.disruptionsAllowed = 0;
  expect(await lock(true)).toContain('allows no disruption');
  await call('cordon');
  expect(await lock(true)).toBeUndefined();
});
