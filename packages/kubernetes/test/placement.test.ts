// The integration suite holds these rules to the real scheduler. Here are the cases that it cannot show.
import { matchesAffinity } from '@berth/sdk';
import { expect, it } from 'vitest';
import { kubeDaemonSet, kubeNode, kubePod, kubeVolume } from '../src/test-server/index.js';
import { snapshotOf } from './support.js';

const ZONE = 'topology.kubernetes.io/zone';
const CSI_ZONE = 'topology.ebs.csi.aws.com/zone';
const REGION = 'topology.kubernetes.io/region';

const volumes = [{ name: 'v', persistentVolumeClaim: { claimName: 'data' } }];
const claim = (spec, phase = 'Pending') => ({
  metadata: { name: 'data' },
  spec,
  status: { phase },
});
const bound = (...accessModes) => claim({ volumeName: 'pv', accessModes }, 'Bound');
const reaches = ({ excluded = [] }, { labels }) =>
  excluded.every(({ outside }) => matchesAffinity(outside, labels));

it("reserves the host ports of a flavor's DaemonSets, whose templates have no defaults", () => {
  const listening = (containerPort) => ({
    hostNetwork: true,
    containers: [{ name: 'c', ports: [{ containerPort }] }],
  });
  const daemonSets = [
    kubeDaemonSet('exporter', listening(9100)),
    kubeDaemonSet('gpu', { ...listening(9400), nodeSelector: { gpu: 'yes' } }),
  ];
  expect(snapshotOf({ daemonSets }).pools[0].flavors[0].reservedPorts).toEqual(['tcp/9100']);
});

it("gives a flavor without nodes the region and the CSI driver's zone label", () => {
  const nodes = [kubeNode('a', { labels: { [ZONE]: 'z1', [CSI_ZONE]: 'z1', [REGION]: 'eu' } })];
  expect(snapshotOf({ nodes, flavor: { zone: 'z2' } }).pools[0].flavors[0].labels).toMatchObject({
    [CSI_ZONE]: 'z2',
    [REGION]: 'eu',
  });
});

it('spreads by node only while each node has a host name of its own', () => {
  const topologyKey = 'kubernetes.io/hostname';
  const topologySpreadConstraints = [
    {
      topologyKey,
      maxSkew: 1,
      whenUnsatisfiable: 'DoNotSchedule',
      labelSelector: { matchLabels: { app: 'web' } },
    },
  ];
  const keyWith = (name) =>
    snapshotOf({
      nodes: [kubeNode('a'), kubeNode('b', { labels: { [topologyKey]: name } })],
      pods: [kubePod('p', { labels: { app: 'web' }, topologySpreadConstraints })],
    }).pending[0].spread[0].topologyKey;
  expect([keyWith('b'), keyWith('a')]).toEqual([undefined, topologyKey]);
});

it('holds a waiting claim to the nodes with an available volume, and names the choice as unchecked', () => {
  const local = kubeVolume('pv', 'a');
  const { nodes, pending } = snapshotOf({
    nodes: [kubeNode('a'), kubeNode('b')],
    pods: [kubePod('p', { volumes })],
    claims: [claim({ storageClassName: 'local' })],
    storageClasses: [
      {
        metadata: { name: 'local' },
        provisioner: 'kubernetes.io/no-provisioner',
        volumeBindingMode: 'WaitForFirstConsumer',
      },
    ],
    volumes: [
      {
        ...local,
        spec: { ...local.spec, storageClassName: 'local' },
        status: { phase: 'Available' },
      },
    ],
  });
  expect(nodes.map((node) => reaches(pending[0], node))).toEqual([true, false]);
  expect(pending[0].unchecked).toEqual(['the choice among available volumes']);
});

const pv = { metadata: { name: 'pv' }, spec: {} };
it.each([
  [{ claims: [bound('ReadWriteMany')], volumes: [pv] }, undefined],
  [{ claims: [bound('ReadWriteOnce')], volumes: [pv] }, ['a ReadWriteOnce volume that pods share']],
  [{ claims: [bound()], volumes: [] }, ['volume zones (the PersistentVolume pv was not found)']],
  [{ claims: [] }, ['volume zones (the claim default/data was not found)']],
])('with %j, two running pods of one claim have %j unchecked', (lists, unchecked) => {
  const pods = ['p', 'q'].map((name) => kubePod(name, { nodeName: 'a', volumes }));
  expect(snapshotOf({ nodes: [kubeNode('a')], pods, ...lists }).workloads[0].unchecked).toEqual(
    unchecked,
  );
});

it('names a limit that only the scheduler has seen', () => {
  const pod = kubePod('p');
  pod.status.conditions[0].message = '0/1 nodes are available: 1 node(s) exceed max volume count.';
  expect(snapshotOf({ pods: [pod] }).pending[0].unchecked).toEqual(['limits on attached volumes']);
});

it('leaves a port unchecked when its holder has more than the model takes', () => {
  const holding = (...numbers) => ({
    containers: [
      { name: 'c', ports: numbers.map((hostPort) => ({ hostPort, containerPort: hostPort })) },
    ],
  });
  const many = Array.from({ length: 70 }, (_, at) => 5000 + at);
  const { pending } = snapshotOf({
    nodes: [kubeNode('a')],
    pods: [
      kubePod('turn', { nodeName: 'a', ...holding(...many) }),
      kubePod('p', holding(5000)),
      kubePod('q', holding(5069)),
    ],
  });
  expect(pending.map(({ unchecked }) => unchecked)).toEqual([undefined, ['host ports']]);
});

const disk = (name, spec = {}, metadata = {}) => ({
  claim: { ...claim({ volumeName: name }, 'Bound'), metadata: { name, ...metadata } },
  volume: { metadata: { name }, spec: { csi: { driver: 'ebs' }, ...spec } },
  pod: kubePod(name, {
    nodeName: 'a',
    owner: 'StatefulSet',
    volumes: [{ name: 'v', persistentVolumeClaim: { claimName: name } }],
  }),
});
const withDisks = (disks, more = {}) =>
  snapshotOf({
    nodes: [kubeNode('a'), kubeNode('b')],
    pods: disks.map((one) => one.pod),
    claims: disks.map((one) => one.claim),
    volumes: disks.map((one) => one.volume),
    ...more,
  });
const within = (key) => ({
  nodeAffinity: {
    required: {
      nodeSelectorTerms: [{ matchExpressions: [{ key, operator: 'In', values: ['x'] }] }],
    },
  },
});

it.each([
  [{}, {}, false],
  [within(CSI_ZONE), {}, false],
  [within('topology.topolvm.io/node'), {}, true],
  [within('example.com/machine'), {}, true],
  [{ csi: { driver: 'driver.longhorn.io' } }, {}, true],
  [{}, { deletionTimestamp: '2026-01-01T00:00:00Z' }, true],
])('a pod whose volume has %j and whose claim has %j is locked: %s', (spec, metadata, isLocked) => {
  expect(withDisks([disk('db', spec, metadata)]).workloads[0].lock !== undefined).toBe(isLocked);
});

it("counts a driver's volumes against each node's limit, or says that it cannot", () => {
  const disks = ['p', 'q', 'r', 's', 't'].map((name) => disk(name));
  const csiNodes = Object.entries({ a: 8, b: 2 }).map(([name, count]) => ({
    metadata: { name },
    spec: { drivers: [{ name: 'ebs', allocatable: { count } }] },
  }));
  const { nodes, workloads, pools } = withDisks(disks, { csiNodes });
  expect(
    [...nodes, workloads[0], pools[0].flavors[0]].map(
      ({ extra }) => extra['attachable-volumes-csi-ebs'],
    ),
  ).toEqual([8, 2, 1, 2]);
  expect(withDisks(disks, { csiNodes: { unreadable: 'why' } }).workloads[0].unchecked).toEqual([
    'limits on attached volumes (why)',
  ]);
});
