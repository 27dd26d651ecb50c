// Seeded pairs of a pod and a node. Each pod can go only to its own node, so all share a cluster.
import { parseQuantity } from '@berth/kubernetes';
import { kubeNode, kubePod } from '@berth/kubernetes/test-server';

const HOSTNAME = 'kubernetes.io/hostname';
const ZONE = 'topology.kubernetes.io/zone';
const EFFECTS = ['NoSchedule', 'NoExecute', 'PreferNoSchedule'];
const LABELS = { disk: ['ssd', 'hdd', ''], gen: ['3', '04', '10', 'new'], team: ['a', 'b'] };
const GPU = 'example.com/gpu';
const DISK = 'ephemeral-storage';
const HUGE = 'hugepages-2Mi';

/** Few and related amounts, in odd spellings, so that sums often meet a node's size exactly. */
const AMOUNTS = {
  cpu: ['0', '100m', '0.2', '.5', '500000u', '1', '1e0', '1500m', '0.0001'],
  memory: ['0', '1', '0.1Gi', '256Mi', '0.25Gi', '512Mi', '5e8', '500M', '1Gi', '1048576Ki'],
  [DISK]: ['1Gi', '5G', '10Gi'],
  [GPU]: ['1', '2'],
  [HUGE]: ['2Mi', '64Mi'],
};
export const OVERHEAD = { cpu: '250m', memory: '120Mi' };

/** Draws from a Lehmer generator. */
function diceFor(seed) {
  let state = seed;
  const next = () => (state = (state * 48271) % 2147483647) / 2147483647;
  const pick = (items) => items[Math.floor(next() * items.length)];
  const chance = (share) => next() < share;
  const some = (counts, make) => Array.from({ length: pick(counts) }, (_, i) => make(i));
  return { pick, chance, some };
}

function container({ pick, chance }, name) {
  const amounts = (shares) =>
    Object.fromEntries(
      Object.keys(shares).flatMap((key) =>
        chance(shares[key]) ? [[key, pick(AMOUNTS[key])]] : [],
      ),
    );
  const plain = amounts({ cpu: 0.8, memory: 0.8, [DISK]: 0.15 });
  // Kubernetes takes devices only as limits, and huge pages only beside CPU or memory.
  const limits = amounts({ [GPU]: 0.12, [HUGE]: plain.cpu ? 0.06 : 0 });
  const resources = chance(0.2) ? { limits: { ...plain, ...limits } } : { requests: plain, limits };
  return { name, image: 'app', resources };
}

function resourceFields(dice) {
  const { chance, pick, some } = dice;
  if (chance(0.15)) {
    const main = { name: 'main', image: 'app', resources: { requests: { cpu: '100m' } } };
    const whole = pick([{ cpu: '1500m' }, { memory: '1Gi' }, { cpu: '2', memory: '0.3Gi' }]);
    return {
      containers: [main],
      resources: { [pick(['requests', 'limits'])]: whole },
      ...(chance(0.4) && { runtimeClassName: 'sandbox' }),
    };
  }
  return {
    containers: some([1, 1, 2], (i) => container(dice, `app-${i}`)),
    initContainers: some([0, 0, 1, 2, 3], (i) => ({
      ...container(dice, `init-${i}`),
      ...(chance(0.5) && { restartPolicy: 'Always' }),
    })),
    ...(chance(0.2) && { runtimeClassName: 'sandbox' }),
  };
}

/** A pod of many parts, and a node as large as some of them together or the least bit smaller. */
function tightFit({ pick, chance, some }) {
  const [resource, steps] = pick([
    ['cpu', 1000],
    ['memory', 1],
    [DISK, 1],
  ]);
  const part = (name) => ({
    name,
    image: 'app',
    resources: {
      requests: {
        [resource]: pick(AMOUNTS[resource].filter((text) => parseQuantity(text) * steps > 1)),
      },
    },
  });
  const app = part('app');
  const initContainers = some([0, 2, 2, 3], (i) => ({
    ...part(`init-${i}`),
    ...(chance(i === 0 ? 0.7 : 0.3) && { restartPolicy: 'Always' }),
  }));
  const counted = [app, ...initContainers.filter(() => chance(0.5))];
  const total = counted.reduce(
    (sum, { resources }) => sum + parseQuantity(resources.requests[resource]),
    0,
  );
  const size = (Math.ceil(total * steps - 1e-6) - pick([0, 0, 1])) / steps;
  return {
    pod: { containers: [app], initContainers },
    node: { extra: { [resource]: String(size) } },
  };
}

function nodeTerm({ pick, chance, some }, nodeName) {
  if (chance(0.05)) return {};
  const matchExpressions = some([1, 1, 2], () => {
    const operator = pick(['In', 'NotIn', 'Exists', 'DoesNotExist', 'Gt', 'Lt']);
    if (operator === 'Gt' || operator === 'Lt') {
      return { key: 'gen', operator, values: [pick(['3', '4', '9', '10', 'old'])] };
    }
    const key = pick(Object.keys(LABELS));
    if (operator.endsWith('In'))
      return { key, operator, values: some([1, 2], () => pick(LABELS[key])) };
    return { key, operator };
  });
  const byName = { key: 'metadata.name', operator: pick(['In', 'NotIn']) };
  const matchFields = [{ ...byName, values: [pick([nodeName, 'elsewhere'])] }];
  return pick([
    { matchExpressions },
    { matchExpressions },
    { matchFields },
    { matchExpressions, matchFields },
  ]);
}

function toleration({ pick }, taint) {
  const { key, value } = taint;
  const effect = pick([undefined, taint.effect, pick(EFFECTS)]);
  return pick([
    { key, value, effect },
    { key, operator: 'Equal', value: pick(['x', 'y', '']), effect },
    { key, operator: 'Exists', effect },
    { operator: 'Exists', effect },
  ]);
}

function antiAffinity({ pick }, pair) {
  const app = pick(['web', 'db']);
  const choice = pick([
    { operator: 'In', values: [app] },
    { operator: 'In', values: ['web', 'db'] },
    { operator: 'NotIn', values: [app] },
    { operator: 'Exists' },
    { operator: 'DoesNotExist' },
  ]);
  const term = {
    topologyKey: pick([HOSTNAME, ZONE]),
    labelSelector: pick([
      { matchLabels: { app } },
      { matchLabels: { pair }, matchExpressions: [{ key: 'app', ...choice }] },
      { matchExpressions: [{ key: 'app', ...choice }] },
      {},
      undefined,
    ]),
    ...pick([
      {},
      {},
      { namespaces: ['other'] },
      { namespaceSelector: {} },
      { namespaceSelector: { matchLabels: { 'kubernetes.io/metadata.name': 'other' } } },
    ]),
  };
  return { podAntiAffinity: { requiredDuringSchedulingIgnoredDuringExecution: [term] } };
}

function pairOf(dice, pair) {
  const { pick, chance, some } = dice;
  // Most pairs dwell on one subject, so that no refusal hides behind another.
  const subject = pick(['resources', 'tight', 'labels', 'taints', 'neighbours', 'rivals', 'all']);
  const tight = subject === 'tight' ? tightFit(dice) : undefined;
  // Rivals hold the very same term, which may select neither of them.
  const rivalry = subject === 'rivals' && { affinity: antiAffinity(dice, pair) };
  const about = (one) => subject === one || subject === 'all';
  const identity = () => ({
    namespace: pick(['default', 'default', 'default', 'other']),
    labels: { pair, ...(chance(0.85) && { app: pick(['web', 'db']) }) },
  });

  const zone = { [ZONE]: `zone-${pair}` };
  const labels = Object.keys(LABELS).flatMap((key) =>
    chance(0.75) ? [[key, pick(LABELS[key])]] : [],
  );
  const taints = some(about('taints') ? [1, 1, 2] : [0], (i) => ({
    key: `taint-${i}`,
    value: pick(['x', 'y', undefined]),
    effect: pick(EFFECTS),
  }));
  const node = kubeNode(pair, {
    labels: { pair, ...zone, ...Object.fromEntries(labels) },
    taints,
    unschedulable: chance(0.02),
    ...tight?.node,
    ...(about('resources') && {
      cpu: pick(['1', '1500m', '2', '2.5', '4']),
      memory: pick(['1Gi', '1536Mi', '2G', '2Gi', '4Gi']),
      pods: pick(['1', '2', '3', '110', '110', '110']),
      extra: {
        ...(chance(0.8) && { [GPU]: pick(['0', '1', '2', '4']) }),
        ...(chance(0.9) && { [DISK]: pick(['10Gi', '20G']) }),
        ...(chance(0.7) && { [HUGE]: '64Mi' }),
      },
    }),
  });
  const sibling = about('neighbours') && kubeNode(`${pair}-sibling`, { labels: zone });

  const neighbours = some(about('neighbours') || rivalry ? [1, 2] : [0, 0, 1, 2], (i) =>
    kubePod(`${pair}-neighbour-${i}`, {
      ...identity(),
      nodeName: sibling && chance(0.4) ? sibling.metadata.name : pair,
      ...(about('resources') && { containers: [container(dice, 'main')] }),
      ...(about('neighbours') && chance(0.5) && { affinity: antiAffinity(dice, pair) }),
      ...rivalry,
    }),
  );

  const nodeSelectorTerms = some([1, 1, 2], () => nodeTerm(dice, pair));
  const pod = kubePod(pair, {
    ...identity(),
    ...(about('resources') && resourceFields(dice)),
    nodeSelector: { pair, ...(about('labels') && chance(0.2) && { disk: pick(LABELS.disk) }) },
    tolerations: taints.flatMap((taint) => (chance(0.75) ? [toleration(dice, taint)] : [])),
    affinity: {
      ...(about('labels') && {
        nodeAffinity: { requiredDuringSchedulingIgnoredDuringExecution: { nodeSelectorTerms } },
      }),
      ...(about('neighbours') && chance(0.7) && antiAffinity(dice, pair)),
    },
    ...tight?.pod,
    ...rivalry,
  });
  // A known difference: the scheduler lets a pod that tolerates every key onto a cordoned node.
  if (pod.spec.tolerations?.some(({ key }) => !key)) delete node.spec?.unschedulable;
  return { pod, nodes: sibling ? [node, sibling] : [node], neighbours };
}

export function seededPairs(seed, count) {
  const dice = diceFor(seed);
  return Array.from({ length: count }, (_, i) => pairOf(dice, `pair-${i}`));
}
