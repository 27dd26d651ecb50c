// Seeded pairs of a pod and a small cluster, with topology spread, host ports and volumes. Each pair
// has its own labels, port and claims, so that many share a cluster, and all clusters one control plane.
import { kubeNode, kubePod } from '@berth/kubernetes/test-server';
import { Dice } from '@berth/testkit';

const HOSTNAME = 'kubernetes.io/hostname';
const ZONE = 'topology.kubernetes.io/zone';
const REGION = 'topology.kubernetes.io/region';
const OLD_ZONE = 'failure-domain.beta.kubernetes.io/zone';
const ZONES = ['z1', 'z2', 'z3'];
const NODES_PER_CLUSTER = 5;
const PAIRS_PER_CLUSTER = 25;
export const OTHER_NAMESPACE = 'elsewhere';

const times = (count, make) => Array.from({ length: count }, (_, at) => make(at));
const sometimes = (dice, share, fields) => (dice.chance(share) ? fields : {});

/** Only one node of a cluster has each seat. A pod that asks for one finds the others full, and they still make domains. */
const seat = (at) => `example.com/seat-${at}`;

function nodesOf(dice, cluster) {
  return times(NODES_PER_CLUSTER, (at) => {
    const zone = dice.pick(ZONES);
    // The first two are the ones that pods aim for.
    const trouble = at < 2 ? undefined : dice.pick([undefined, undefined, 'tainted', 'cordoned']);
    const key = trouble === 'cordoned' ? 'node.kubernetes.io/unschedulable' : 'dedicated';
    return kubeNode(`${cluster}-${at}`, {
      labels: {
        cluster,
        ...sometimes(dice, 0.9, {
          [ZONE]: zone,
          [REGION]: 'eu',
          ...sometimes(dice, 0.3, { [OLD_ZONE]: zone }),
        }),
        ...sometimes(dice, 0.85, { [`${cluster}-rack`]: dice.pick(['r1', 'r2']) }),
        disk: at < 2 ? 'ssd' : dice.pick(['ssd', 'hdd']),
      },
      extra: { [seat(at)]: '1000' },
      taints: trouble && [{ key, effect: 'NoSchedule' }],
      unschedulable: trouble === 'cordoned',
    });
  });
}

function spreadCase(dice, { pair, cluster, names, target }) {
  const keys = [ZONE, HOSTNAME, `${cluster}-rack`];
  const first = dice.pick(keys);
  const topologyKeys = dice.chance(0.25)
    ? [first, dice.pick(keys.filter((key) => key !== first))]
    : [first];
  const topologySpreadConstraints = topologyKeys.map((topologyKey) => {
    const labelSelector = dice.pick([
      ...times(8, () => ({ matchLabels: { pair } })),
      ...times(3, () => ({ matchLabels: { pair, app: 'web' } })),
      {
        matchLabels: { pair },
        matchExpressions: [{ key: 'app', operator: 'NotIn', values: ['web'] }],
      },
      {},
      undefined,
    ]);
    const binds = dice.chance(0.95);
    return {
      topologyKey,
      maxSkew: dice.pick([1, 1, 1, 2]),
      whenUnsatisfiable: binds ? 'DoNotSchedule' : 'ScheduleAnyway',
      labelSelector,
      ...(labelSelector && sometimes(dice, 0.15, { matchLabelKeys: ['revision'] })),
      ...(binds && sometimes(dice, 0.25, { minDomains: dice.whole(2, 4) })),
      nodeAffinityPolicy: dice.pick([undefined, undefined, 'Honor', 'Ignore']),
      nodeTaintsPolicy: dice.pick([undefined, 'Honor', 'Honor', 'Ignore']),
    };
  });
  const labels = () => ({
    pair,
    app: dice.pick(['web', 'web', 'web', 'db']),
    revision: dice.pick(['1', '1', '2']),
  });
  // With one on most nodes, it matters which nodes make the domains.
  const hosts = [
    ...names.filter((name) => dice.chance(name === target ? 0.9 : 0.6)),
    ...times(dice.pick([0, 0, 1]), () => target),
  ];
  return {
    pod: {
      labels: labels(),
      topologySpreadConstraints,
      nodeSelector: { cluster, ...sometimes(dice, 0.3, { disk: 'ssd' }) },
      ...sometimes(dice, 0.15, {
        tolerations: [
          dice.pick([{ key: 'dedicated', operator: 'Exists' }, { operator: 'Exists' }]),
        ],
      }),
    },
    neighbours: hosts.map((nodeName) => ({
      nodeName,
      labels: labels(),
      ...sometimes(dice, 0.08, { namespace: OTHER_NAMESPACE }),
      ...sometimes(dice, 0.3, { topologySpreadConstraints }),
    })),
  };
}

function portsCase(dice, { number, names, target }) {
  const listener = () => {
    const hostNetwork = dice.chance(0.2);
    const port = {
      containerPort: number,
      ...(!hostNetwork && sometimes(dice, 0.92, { hostPort: number })),
      protocol: dice.pick([undefined, undefined, 'TCP', 'TCP', 'TCP', 'UDP']),
      hostIP: dice.pick([undefined, undefined, '0.0.0.0', '10.0.0.1', '10.0.0.2']),
    };
    const container = { name: 'listener', image: 'app', ports: [port] };
    return {
      hostNetwork,
      ...dice.pick([
        ...times(5, () => ({ containers: [container] })),
        { initContainers: [{ ...container, restartPolicy: 'Always' }] },
        { initContainers: [container] },
      ]),
    };
  };
  const hosts = [target, dice.pick([target, ...names])];
  return { pod: listener(), neighbours: hosts.map((nodeName) => ({ nodeName, ...listener() })) };
}

const zonesFrom = (dice) => [...new Set(times(2, () => dice.pick(ZONES)))];

export const STORAGE_CLASSES = [
  { name: 'immediate', volumeBindingMode: 'Immediate' },
  { name: 'anywhere' },
  { name: 'manual', provisioner: 'kubernetes.io/no-provisioner' },
  ...[[['z1']], [['z2', 'z3']], [['z1'], ['z3']]].map((terms, at) => ({
    name: `zoned-${at}`,
    allowedTopologies: terms.map((values) => ({ matchLabelExpressions: [{ key: ZONE, values }] })),
  })),
].map(({ name, ...fields }) => ({
  metadata: { name },
  provisioner: 'example.com/disks',
  volumeBindingMode: 'WaitForFirstConsumer',
  ...fields,
}));

function claimOf(dice, name, { cluster, names }) {
  const kind = dice.pick([
    'affinity',
    'affinity',
    'affinity',
    'labels',
    'labels',
    'waiting',
    'waiting',
    'odd',
  ]);
  const odd = kind === 'odd' && dice.pick(['missing', 'immediate', 'classless', 'taken']);
  if (odd === 'missing') return { name };
  const accessModes = [odd === 'taken' ? 'ReadWriteOncePod' : 'ReadWriteOnce'];
  const size = { storage: '1Gi' };
  const spec = { accessModes, resources: { requests: size } };
  if (kind === 'waiting' || odd === 'immediate' || odd === 'classless') {
    const storageClassName = odd
      ? { immediate: 'immediate' }[odd]
      : dice.pick(STORAGE_CLASSES.slice(1)).metadata.name;
    return { name, claim: { metadata: { name }, spec: { ...spec, storageClassName } } };
  }
  const nodeSelectorTerms = times(dice.pick([1, 1, 2]), () => ({
    matchExpressions: [
      dice.pick([
        { key: ZONE, operator: 'In', values: zonesFrom(dice) },
        { key: ZONE, operator: 'NotIn', values: zonesFrom(dice) },
        { key: HOSTNAME, operator: 'In', values: [dice.pick(names)] },
        { key: `${cluster}-rack`, operator: 'In', values: ['r1'] },
      ]),
    ],
  }));
  const labels = {
    [dice.pick([ZONE, OLD_ZONE])]: zonesFrom(dice).join('__'),
    ...sometimes(dice, 0.3, { [REGION]: dice.pick(['eu', 'eu', 'us']) }),
  };
  const annotations = { 'pv.kubernetes.io/bind-completed': 'yes' };
  return {
    name,
    isTaken: odd === 'taken',
    claim: { metadata: { name, annotations }, spec: { ...spec, volumeName: name } },
    volume: {
      metadata: { name, ...(kind === 'labels' && { labels }) },
      spec: {
        accessModes,
        capacity: size,
        csi: { driver: 'disks.example.com', volumeHandle: name },
        claimRef: { namespace: 'default', name },
        ...(kind === 'affinity' && { nodeAffinity: { required: { nodeSelectorTerms } } }),
      },
    },
  };
}

function volumesCase(dice, site) {
  const claims = times(dice.pick([1, 1, 1, 2]), (at) => claimOf(dice, `${site.pair}-${at}`, site));
  const mounting = (some) => ({
    volumes: some.map(({ name }) => ({ name, persistentVolumeClaim: { claimName: name } })),
  });
  return {
    pod: mounting(claims),
    neighbours: claims
      .filter(({ isTaken }) => isTaken)
      .map((one) => ({ nodeName: site.target, ...mounting([one]) })),
    claims,
  };
}

const CASES = {
  spread: [spreadCase],
  ports: [portsCase],
  volumes: [volumesCase],
  // A volume's zone must not narrow the domains of a spread.
  both: [spreadCase, volumesCase],
};

function pairOf(dice, at, cluster) {
  const pair = `case-${at}`;
  const names = times(NODES_PER_CLUSTER, (nth) => `${cluster}-${nth}`);
  const aim = dice.whole(0, 1);
  const site = { pair, cluster, names, target: names[aim], number: 10_000 + at };
  const subject = dice.pick([
    'spread',
    'spread',
    'spread',
    'spread',
    'ports',
    'ports',
    'volumes',
    'volumes',
    'both',
  ]);
  const parts = CASES[subject].map((make) => make(dice, site));
  const pod = kubePod(
    pair,
    Object.assign({ nodeSelector: { cluster } }, ...parts.map((part) => part.pod)),
  );
  pod.metadata.labels = { ...pod.metadata.labels, judged: 'yes' };
  pod.spec.containers[0].resources = { limits: { [seat(aim)]: '1' } };
  const claims = parts.flatMap((part) => part.claims ?? []);
  return {
    subject,
    pod,
    neighbours: parts
      .flatMap((part) => part.neighbours)
      .map((fields, nth) => ({
        ...kubePod(`${pair}-neighbour-${nth}`, fields),
        isLeaving: dice.chance(0.06),
      })),
    claims: claims.flatMap(({ claim }) => claim ?? []),
    volumes: claims.flatMap(({ volume }) => volume ?? []),
  };
}

export function seededClusters(seed, count) {
  const dice = new Dice(seed);
  return {
    nodes: times(Math.ceil(count / PAIRS_PER_CLUSTER), (at) => nodesOf(dice, `c${at}`)).flat(),
    pairs: times(count, (at) => pairOf(dice, at, `c${Math.floor(at / PAIRS_PER_CLUSTER)}`)),
  };
}
