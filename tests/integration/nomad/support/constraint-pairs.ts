// Seeded pairs of a job and the nodes that it is limited to.
import { Dice } from '@berth/testkit';
import { job, onlyOn } from './jobs.js';

const NAMES = ['a', 'b', 'c', 'd', 'worker'];
const VALUES = {
  word: ['web', 'Web', 'db', 'web-1', 'cache'],
  number: ['9', '10', '010', '2.5', '-1', 'many'],
  release: ['1.2.3', '1.10.0', '1.10.0-rc.1', 'v2.0', '2.0.1+ent', 'old'],
  list: ['a,b', 'b, c', 'a', 'a,b,c'],
  shelf: ['s1', 's2', 's3'],
};
/** Each kind of value has this many keys, which the nodes have different values for. */
const KEYS_PER_KIND = 4;
const VERSIONS = ['>= 1.3', '< 2.0.0', '= 1.2.3', '!= 1.10.0', '>= 1.10.0-beta, < 2', '> 1.2.3'];
export const HELD_PORTS = [28_080, 28_443];

const times = (count, make) => Array.from({ length: count }, (_, at) => make(at));
const is = (LTarget, Operand, RTarget = '') => ({ LTarget, Operand, RTarget });
const meta = (dice, kind) => `\${meta.${kind}${dice.whole(1, KEYS_PER_KIND)}}`;
const dynamicPort = { Label: 'any' };

/** By operator, a constraint that uses it. */
function constraintsBy(dice) {
  const on = (kind, operator, right = dice.pick(VALUES[kind])) =>
    is(meta(dice, kind), operator, right);
  const ordered = (operator) => () => on(dice.pick(['number', 'number', 'word']), operator);
  return {
    '=': () =>
      dice.pick([
        on('shelf', '='),
        on('shelf', '==', meta(dice, 'shelf')),
        is('${attr.kernel.name}', 'is', dice.pick(['linux', 'windows'])),
      ]),
    '!=': () =>
      dice.pick([
        on('shelf', '!='),
        on('shelf', 'not', meta(dice, 'shelf')),
        is('${node.datacenter}', '!=', 'dc1'),
      ]),
    '<': ordered('<'),
    '<=': ordered('<='),
    '>': ordered('>'),
    '>=': () =>
      dice.pick([
        ordered('>=')(),
        is('${attr.cpu.totalcompute}', '>=', dice.pick(['500', '10000'])),
      ]),
    regexp: () => on('word', 'regexp', dice.pick(['^web', '(?i)^web$', 'e', 'b$'])),
    version: () => on('release', 'version', dice.pick([...VERSIONS, '~> 1.2', '~> 1.10.0'])),
    semver: () =>
      dice.pick([
        on('release', 'semver', dice.pick(VERSIONS)),
        is('${attr.nomad.version}', 'semver', dice.pick(['>= 1.0.0', '< 1.0.0'])),
      ]),
    set_contains: () => on('list', dice.pick(['set_contains', 'set_contains_all'])),
    set_contains_any: () => on('list', 'set_contains_any', dice.pick(['c', 'c,d', 'a, d'])),
    is_set: () => on('word', 'is_set', ''),
    is_not_set: () => on('word', 'is_not_set', ''),
  };
}

function attributesCase(dice, nth) {
  const makers = Object.values(constraintsBy(dice));
  const Constraints = [makers[nth % makers.length]()];
  return dice.chance(0.5) ? { constraints: Constraints } : { group: { Constraints } };
}

/** Some have allocations that run already, and that count. */
function distinctCase(dice, nth) {
  const target = dice.pick([
    meta(dice, 'shelf'),
    meta(dice, 'shelf'),
    '${node.datacenter}',
    '${node.class}',
    '${node.unique.name}',
  ]);
  const Constraints = [is(target, 'distinct_property', dice.pick(['', '1', '2', '3']))];
  const runsAlready = nth % 8 === 0;
  return {
    nodes: runsAlready ? NAMES : times(3, () => dice.pick(NAMES)),
    count: dice.whole(2, runsAlready ? 7 : 5),
    runsAlready,
    ...(dice.chance(0.5) ? { constraints: Constraints } : { group: { Constraints } }),
  };
}

/** A known difference: on a host network with several addresses, as the default is here, Nomad gives a port out once for each. */
function portsCase(dice) {
  const port = {
    Label: 'http',
    Value: dice.pick([...HELD_PORTS, 28_000]),
    HostNetwork: dice.pick(['ipv4', 'ipv4', 'ipv4', 'inner']),
  };
  return {
    nodes: times(2, () => dice.pick(NAMES)),
    count: dice.pick([1, 1, 2]),
    group: { Networks: [{ ReservedPorts: [port] }] },
  };
}

function volumesCase(dice) {
  const [Source, home] = dice.pick([
    ['data', 'worker'],
    ['certs', 'b'],
  ]);
  const volume = { Name: 'v', Type: 'host', Source, ReadOnly: dice.chance(0.6) };
  return {
    nodes: [dice.chance(0.65) ? home : dice.pick(NAMES)],
    group: { Volumes: { v: volume } },
  };
}

const CASES = {
  attributes: attributesCase,
  distinct: distinctCase,
  ports: portsCase,
  volumes: volumesCase,
};
const TURNS = [
  'attributes',
  'distinct',
  'attributes',
  'ports',
  'attributes',
  'volumes',
  'attributes',
  'distinct',
];

export function seededJobs(seed, count) {
  const dice = new Dice(seed);
  const metaOfNode = () =>
    Object.fromEntries(
      Object.entries(VALUES).flatMap(([kind, values]) =>
        times(KEYS_PER_KIND, (at) => [
          `${kind}${at + 1}`,
          dice.chance(0.8) ? dice.pick(values) : null,
        ]),
      ),
    );
  const made = { attributes: 0, distinct: 0, ports: 0, volumes: 0 };
  const pairOf = (at) => {
    const subject = TURNS[at % TURNS.length];
    const {
      nodes = [dice.pick(NAMES)],
      constraints = [],
      group,
      runsAlready,
      ...settings
    } = CASES[subject](dice, made[subject]++);
    return {
      subject,
      runsAlready,
      Job: job(`case-${at}`, {
        ...settings,
        nodePool: 'all',
        cpu: 10,
        memory: 16,
        constraints: [onlyOn(...nodes), ...constraints],
        group: {
          Networks: [{ DynamicPorts: [dynamicPort] }],
          EphemeralDisk: { SizeMB: 110 },
          ...group,
        },
      }),
    };
  };
  return { metaByNode: NAMES.map((name) => [name, metaOfNode()]), pairs: times(count, pairOf) };
}
