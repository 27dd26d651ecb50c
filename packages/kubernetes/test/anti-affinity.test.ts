import { expect, it } from 'vitest';
import { kubeNode, kubePod } from '../src/test-server/index.js';
import { snapshotOf } from './support.js';

const avoiding = (...terms) => ({
  podAntiAffinity: {
    requiredDuringSchedulingIgnoredDuringExecution: terms.map((term) => ({
      topologyKey: 'kubernetes.io/hostname',
      labelSelector: { matchLabels: { app: 'web' } },
      ...term,
    })),
  },
});
const web = { app: 'web' };
const byName = (pods, field) =>
  Object.fromEntries(snapshotOf({ pods }).pending.map((pod) => [pod.name, pod[field]]));

it('makes one group of a selector, however it is written', () => {
  const labelSelector = { matchExpressions: [{ key: 'app', operator: 'In', values: ['web'] }] };
  const inZone = { labelSelector, topologyKey: 'topology.kubernetes.io/zone' };
  const rule = { group: 'app=web in default', mode: 'apart', scope: 'node', strict: true };
  const pods = [
    kubePod('holder', { labels: web, affinity: avoiding({}) }),
    kubePod('outsider', { affinity: avoiding(inZone) }),
    kubePod('member', { labels: web }),
    kubePod('stranger', { labels: web, namespace: 'other' }),
    kubePod('blank', { labels: { app: 'db' }, affinity: avoiding({ labelSelector: undefined }) }),
  ];
  expect(byName(pods, 'affinity')).toEqual({
    'default/holder': [rule],
    'default/outsider': [{ ...rule, scope: 'zone', outsider: true }],
    'default/member': [{ ...rule, strict: false }],
    'other/stranger': [],
    'default/blank': [],
  });
});

it.each([
  [{}, ['default']],
  [{ namespaces: ['a', 'b'] }, ['a', 'b']],
  [{ namespaceSelector: {} }, ['a', 'b', 'default']],
  [
    {
      namespaces: ['a'],
      namespaceSelector: { matchLabels: { 'kubernetes.io/metadata.name': 'b' } },
    },
    ['a', 'b'],
  ],
])('finds the members of %j in %j', (term, namespaces) => {
  const { pending } = snapshotOf({
    pods: [
      kubePod('holder', { affinity: avoiding(term) }),
      ...['a', 'b', 'default'].map((namespace) => kubePod('web', { namespace, labels: web })),
    ],
  });
  const members = pending.filter(({ affinity }) => affinity.some(({ strict }) => !strict));
  expect(members.map(({ name }) => name)).toEqual(namespaces.map((one) => `${one}/web`));
});

it.each([
  [{ topologyKey: 'rack' }, 'pod anti-affinity on rack'],
  [
    { namespaceSelector: { matchLabels: { team: 'a' } } },
    'pod anti-affinity with a namespace selector',
  ],
])('marks both sides of %j as unchecked', (term, what) => {
  const pods = [
    kubePod('holder', { affinity: avoiding(term) }),
    kubePod('member', { labels: web }),
    kubePod('other'),
  ];
  expect(byName(pods, 'unchecked')).toEqual({ 'default/holder': [what], 'default/member': [what] });
  expect(Object.values(byName(pods, 'affinity')).flat()).toEqual([]);
});

it('keeps its own rule when a pod is in more groups than the model takes', () => {
  const unlike = (i) => ({
    labelSelector: { matchExpressions: [{ key: 'app', operator: 'NotIn', values: [`v${i}`] }] },
  });
  const others = Array.from({ length: 70 }, (_, i) =>
    kubePod(`other-${i}`, { affinity: avoiding(unlike(i)) }),
  );
  const pod = snapshotOf({
    pods: [...others, kubePod('a', { labels: web, affinity: avoiding({}) })],
  }).pending[0];
  expect(pod.affinity.filter(({ strict }) => strict)).toMatchObject([
    { group: 'app=web in default' },
  ]);
  expect(pod.unchecked).toEqual(['pod anti-affinity beyond 64 rules']);
});

it('drops a zone term in a cluster that has no zones', () => {
  const affinity = avoiding({ topologyKey: 'topology.kubernetes.io/zone' });
  const given = { nodes: [kubeNode('a')], pods: [kubePod('p', { labels: web, affinity })] };
  expect(snapshotOf(given).pending[0].affinity).toEqual([]);
  expect(snapshotOf({ ...given, flavor: { zone: 'z1' } }).pending[0].affinity).toHaveLength(1);
});
