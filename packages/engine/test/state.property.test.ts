import { deepStrictEqual } from 'node:assert';
import { BerthError } from '@berth/sdk';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { ClusterState, Ledger, SnapshotIndex } from '../src/index.js';
import { check, tenant } from './support/arbitraries.js';
import { apart, local, node, shared, SOFT, together } from './support/builders.js';
import { cluster, figuresOf } from './support/cluster.js';

const oneOf = (...values) => fc.constantFrom(...values);
const nodeId = oneOf('a', 'b');
// A number stands for a new name, or in a snapshot for that of a recent reservation.
const name = oneOf('web', 0, 1, 2, 3);
const workloadId = oneOf('100', '101');
// Sums of these depend on their order in floating point.
const awkward = oneOf(0.1, 0.2, 0.7, 1 / 3, 1234.567);
const reservation = fc.nat(2);

const sizes = {
  name,
  cpuCores: oneOf(0.1, 0.7, 1 / 3),
  memoryMiB: awkward,
  extra: fc.record({ gpu: oneOf(0, 0.1, 0.7) }),
  disks: fc.array(fc.record({ sizeGiB: awkward, storage: oneOf('lvm', 'ceph') }), { maxLength: 2 }),
  affinity: fc.subarray([apart('g', SOFT), together('h', SOFT)]),
};
const guests = fc.uniqueArray(
  fc.record({
    ...sizes,
    id: workloadId,
    nodeId,
    state: oneOf('running', 'running', 'running', 'stopped', 'finished'),
    usedMemoryMiB: fc.option(awkward),
  }),
  { selector: ({ id }) => id, maxLength: 2 },
);

const inventory = {
  nodes: ['a', 'b'].map((id) => node(id, { usedMemoryMiB: 0.3, extra: { gpu: 100 } })),
  storages: [shared('ceph', 1e5), local('lvm', 'a', 1e5), local('lvm', 'b', 1e5)],
};

const action = (method, weight, ...args) => ({
  weight,
  arbitrary: fc.tuple(oneOf(method), ...args),
});
const actions = fc.array(
  fc.oneof(
    action('reserve', 5, fc.record(sizes), fc.record({ tenant })),
    action('confirm', 5, reservation, workloadId),
    action('extend', 1, reservation, oneOf(5, 5000)),
    action('release', 2, reservation, fc.record({ nodeFault: fc.boolean() })),
    action('observe', 3, fc.record({ workloads: guests }), oneOf(1, 300)),
    action('observe', 2, oneOf({}), oneOf(300)),
    action('wait', 2, oneOf(1, 600, 3600)),
    action('cordon', 1, nodeId),
    action('uncordon', 2, nodeId),
  ),
  { minLength: 20, maxLength: 30 },
);

const named = (workload, position) =>
  typeof workload.name === 'string' ? workload : { ...workload, name: `vm${position}` };

function subjectOf(c, method, given) {
  const ids = [...c.reservations.keys()];
  if (['confirm', 'extend', 'release'].includes(method)) return ids.at(-1 - given);
  if (method === 'reserve') return named(given, ids.length);
  if (!given.workloads) return given;
  return { workloads: given.workloads.map((one) => named(one, ids.length - 1 - one.name)) };
}

/** Commands name one of the latest reservations, and may be refused. */
async function perform(c, [method, first, ...rest]) {
  const subject = subjectOf(c, method, first);
  if (subject === undefined) return [];
  try {
    const events = await c[method](subject, ...rest);
    return Array.isArray(events) ? events : [];
  } catch (error) {
    if (error instanceof BerthError) return [];
    throw error;
  }
}

const throughJson = (value) => JSON.parse(JSON.stringify(value));

function rebuilt({ snapshot, observedAt, ledger }) {
  const index = new SnapshotIndex(throughJson(snapshot));
  return new ClusterState(index, observedAt, new Ledger(throughJson(ledger.checkpoint())));
}

it('a state that followed events equals, to the last bit, one rebuilt from its checkpoint', async () => {
  const types = new Set();
  await check({ actions }, 120, async (given) => {
    const [follower, restarted] = [cluster(inventory), cluster(inventory)];
    for (const step of given.actions) {
      const events = await perform(follower, step);
      expect(await perform(restarted, step)).toEqual(events);
      restarted.state = rebuilt(restarted.state);
      deepStrictEqual(figuresOf(follower.state), figuresOf(restarted.state));
      for (const { type, revived } of events) types.add(revived ? 'revived' : type);
    }
  });
  expect([...types].sort((a, b) => a.localeCompare(b))).toEqual([
    'cooldown.started',
    'node.cordoned',
    'node.uncordoned',
    'reservation.confirmed',
    'reservation.expired',
    'reservation.extended',
    'reservation.interrupted',
    'reservation.released',
    'reservation.running',
    'reservation.seen',
    'reservation.settled',
    'revived',
    'workload.forgotten',
    'workload.uncounted',
  ]);
});
