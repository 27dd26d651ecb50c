import { describe, expect, it } from 'vitest';
import { kubeDaemonSet, kubeNode, kubePod } from '../src/test-server/index.js';
import { snapshotOf } from './support.js';

const GPU = 'nvidia.com/gpu';
const ZONE = 'topology.kubernetes.io/zone';
const tainted = (key) => [{ key, value: '', effect: 'NoSchedule' }];
const member = (name, fields = {}, labels = {}) =>
  kubeNode(name, { ...fields, labels: { flavor: 'f', ...labels } });
const flavorOf = (given) => snapshotOf(given).pools[0].flavors[0];

describe('a node', () => {
  it('has its allocatable, and no pod slots unless it lists them', () => {
    const node = member('a', {}, { [ZONE]: 'z1' });
    node.status = {
      ...node.status,
      allocatable: { cpu: '1930m', memory: '3Gi', [GPU]: '1', 'hugepages-2Mi': '0' },
    };
    const [mapped] = snapshotOf({ nodes: [node] }).nodes;
    expect(mapped).toMatchObject({ cpuCores: 1.93, memoryMiB: 3072, maxWorkloads: 0, zone: 'z1' });
    expect(mapped).toMatchObject({ poolId: 'p', flavorId: 'f' });
    expect(mapped.extra).toEqual({ [GPU]: 1 });
  });

  it('has unknown sizes until it reports them', () => {
    const { nodes } = snapshotOf({ nodes: [kubeNode('a', { cpu: '0', memory: '0' })] });
    expect(nodes).toMatchObject([{ cpuCores: null, memoryMiB: null }]);
  });

  it.each([
    [{}, 'ready', 'ready'],
    [{ ready: false }, 'joining', 'offline'],
    [{ taints: tainted('node.cloudprovider.kubernetes.io/uninitialized') }, 'joining', 'ready'],
    [{ taints: tainted('startup-taint.cluster-autoscaler.kubernetes.io/x') }, 'joining', 'ready'],
    [{ taints: tainted('own-startup') }, 'joining', 'ready'],
    [{ taints: tainted('dedicated') }, 'ready', 'ready'],
    [{ extra: { [GPU]: '0' } }, 'joining', 'ready'],
    [{ unschedulable: true }, 'cordoned', 'cordoned'],
  ])('with %j is %s at 14 minutes and %s at 16', (fields, young, old) => {
    const aged = (minutes) =>
      member(`n${minutes}`, { extra: { [GPU]: '1' }, ...fields, ageSeconds: minutes * 60 });
    const { nodes } = snapshotOf({
      nodes: [aged(14), aged(16)],
      flavor: { extra: { [GPU]: 1 } },
      startupTaints: ['own-startup'],
    });
    expect(nodes.map(({ status }) => status)).toEqual([young, old]);
  });

  it('is joining until it has the devices of its settled siblings', () => {
    const { nodes } = snapshotOf({
      nodes: [member('new', { ageSeconds: 5 }), member('old', { extra: { [GPU]: '1' } })],
    });
    expect(nodes[0]).toMatchObject({ status: 'joining', statusReason: `does not list ${GPU} yet` });
  });
});

describe('a flavor', () => {
  it('gets the labels of a future node', () => {
    const { labels } = flavorOf({
      flavor: { zone: 'z1', labels: { 'kubernetes.io/arch': 'arm64' } },
      pool: { labels: { team: 'a' } },
    });
    expect(labels).toMatchObject({
      'kubernetes.io/os': 'linux',
      'kubernetes.io/arch': 'arm64',
      'beta.kubernetes.io/arch': 'arm64',
      'kubernetes.io/hostname': '(new node)',
      'node.kubernetes.io/instance-type': 'f',
      [ZONE]: 'z1',
      team: 'a',
    });
  });

  it('takes its sizes and shared labels from live nodes', () => {
    const flavor = flavorOf({
      nodes: [
        member('a', { cpu: '3900m', memory: '7Gi', extra: { [GPU]: '2' } }, { os: 'x', rack: '1' }),
        member('b', { cpu: '3920m', memory: '6Gi', pods: '40' }, { os: 'x', rack: '2' }),
        member('joining', { cpu: '1', ready: false, ageSeconds: 5 }),
        member('elsewhere', { cpu: '1' }, { flavorZone: 'z9' }),
      ],
    });
    expect(flavor).toMatchObject({ cpuCores: 3.9, memoryMiB: 6144, maxWorkloads: 40 });
    expect(flavor.extra).toEqual({ [GPU]: 2 });
    expect([flavor.labels.os, flavor.labels.rack]).toEqual(['x', undefined]);
  });

  it("takes neither a lone node's name nor its chance zone", () => {
    const { labels } = flavorOf({
      nodes: [member('node-a', {}, { [ZONE]: 'z1', host: 'node-a' })],
    });
    expect(Object.values(labels)).not.toContain('node-a');
    expect(labels[ZONE]).toBeUndefined();
  });

  it('learns its taints from live nodes only when it states none', () => {
    const taints = [...tainted('dedicated'), ...tainted('node.kubernetes.io/disk-pressure')];
    const nodes = [member('a', { taints })];
    expect(flavorOf({ nodes }).taints).toEqual(tainted('dedicated'));
    expect(flavorOf({ nodes, pool: { taints: [] } }).taints).toEqual([]);
    const startup = tainted('node.cilium.io/agent-not-ready');
    expect(flavorOf({ nodes, flavor: { taints: startup } }).taints).toEqual([]);
  });

  it.each([
    'status-taint.cluster-autoscaler.kubernetes.io/repair',
    'karpenter.sh/disrupted',
    'aws-node-termination-handler/spot-itn',
    'own-status',
  ])('does not learn the taint %s from its only node', (key) => {
    const given = { nodes: [member('a', { taints: tainted(key) })], statusTaints: ['own-status'] };
    const { nodes, pools } = snapshotOf(given);
    expect([nodes[0].taints, pools[0].flavors[0].taints]).toEqual([tainted(key), []]);
  });

  it('has a presumed taint, beside those that it learns, unless a ready node lacks it', () => {
    const keysWith = (...nodes) =>
      flavorOf({ nodes, flavor: { presumedTaints: tainted('gpu') } }).taints.map(({ key }) => key);
    expect(keysWith()).toEqual(['gpu']);
    expect(keysWith(member('a', { ready: false, ageSeconds: 5 }))).toEqual(['gpu']);
    expect(keysWith(member('a', { taints: [...tainted('gpu'), ...tainted('own')] }))).toEqual([
      'gpu',
      'own',
    ]);
    expect(keysWith(member('a', { taints: tainted('own') }))).toEqual(['own']);
  });

  it('loses the request and pod slot of each DaemonSet that admits it', () => {
    const tolerations = [{ key: 'dedicated', operator: 'Exists' }];
    const flavor = flavorOf({
      pool: { taints: [...tainted('dedicated'), ...tainted('node.kubernetes.io/disk-pressure')] },
      daemonSets: [
        kubeDaemonSet('limits-only', { tolerations, limits: { cpu: '300m', memory: '192Mi' } }),
        kubeDaemonSet('both', { tolerations, cpu: '100m', limits: { cpu: '2' } }),
        kubeDaemonSet('intolerant', { cpu: '1' }),
        kubeDaemonSet('windows', {
          tolerations,
          cpu: '1',
          nodeSelector: { 'kubernetes.io/os': 'windows' },
        }),
      ],
    });
    expect(flavor).toMatchObject({ cpuCores: 3.6, memoryMiB: 8000, maxWorkloads: 108 });
    expect(flavor.unavailable).toBeUndefined();
  });

  it.each([
    [{ daemonSets: [kubeDaemonSet('d', { cpu: '5' })] }, 'DaemonSets leave its nodes no CPU'],
    [{ flavor: { memoryMiB: 0 } }, 'its nodes have no known memory to allocate'],
    [{ flavor: { memoryMiB: 0, unavailable: 'sold out' } }, 'sold out'],
  ])('with nothing left is unavailable: %#', (given, unavailable) => {
    expect(flavorOf(given).unavailable).toBe(unavailable);
  });

  it('is not ruled out by a disk that it does not state', () => {
    const pods = [kubePod('p', { extra: { 'ephemeral-storage': '1Ti' } })];
    const unstated = snapshotOf({ pods });
    expect(unstated.pools[0].flavors[0].extra['ephemeral-storage']).toBeGreaterThan(2 ** 40);
    expect(unstated.warnings).toEqual([expect.stringMatching(/ephemeral storage.*p\/f$/)]);
    const stated = snapshotOf({ pods, flavor: { extra: { 'ephemeral-storage': 5 } } });
    expect(stated.pools[0].flavors[0].extra).toEqual({ 'ephemeral-storage': 5 });
    expect(stated.warnings).toEqual([]);
  });
});
