import { expect, test } from 'vitest';
import * as engine from '../src/index.js';
import { GiB, guest, node, vm } from './support/builders.js';
import { pluginsOf } from './support/cluster.js';
import { scaling } from './support/scaling.js';

const IDS = ['a', 'b', 'c'];
const POLICY = {
  nodes: IDS.map((id) => ({ id, poolId: 'night' })),
  scaleIn: { cooldownSeconds: 0 },
};
const withA = (status, fields = {}) => ({
  nodes: [node('a', { status }), node('b', fields), node('c', fields)],
});
const findingsIn = async (c) =>
  (await engine.findingsOf(c.context(), pluginsOf())).map(({ code, nodeId, message }) =>
    code === 'NODE_NEEDED' ? message.replace(/^.*back/, nodeId) : code,
  );

async function switchedOff({ isReported = true, policy = {} } = {}) {
  const c = scaling({ ...withA('ready'), workloads: [guest('w', 'b')] }, { ...POLICY, ...policy });
  c.record(engine.declareSettings(c.context()));
  const [id] = (await c.remove(await c.scaleIn(), 'client')).ids;
  if (isReported) c.endRemoval(id, 'SUCCEEDED');
  c.observe(withA('offline'));
  return c;
}

test.each([true, false])(
  'it is no emergency, and rejoins when it is switched on (reported: %s)',
  async (isReported) => {
    const c = await switchedOff({ isReported });
    c.observe({}, 1800);
    expect(await findingsIn(c)).toEqual([]);
    expect(new engine.Ledger(c.state.ledger.checkpoint()).switchedOff).toEqual(new Set(['a']));

    c.observe(withA('ready'));
    expect(c.state.statusOf(0).status).toBe('ready');
    expect((await c.scaleIn()).outcome).toBe('COOLING_DOWN');
    c.observe(withA('offline'));
    expect(await findingsIn(c)).toEqual(['NODE_OFFLINE']);
  },
);

test('the policy can put nodes in a pool, which is what a schedule shrinks', async () => {
  const c = await switchedOff();
  expect(engine.poolAllocations(c.context())).toMatchObject([{ poolId: 'night', spareNodes: 1 }]);
});

test('one that leaves the cluster is forgotten', async () => {
  const c = await switchedOff();
  c.observe({ nodes: [node('b'), node('c')] });
  expect(c.state.ledger.checkpoint()).not.toHaveProperty('switchedOff');
});

const promising = (gib) => ({
  workloads: ['b', 'c'].map((id) =>
    guest(`on-${id}`, id, { memoryMiB: gib * GiB, usedMemoryMiB: GiB }),
  ),
});

test.each([
  ["a: 94% of the cluster's CPU is in use.", withA('offline', { usedCpuCores: 15 }), {}],
  ["a: 97% of the cluster's memory is promised.", promising(62), {}],
  ['a: workloads wait for a node.', { pending: [vm('new')] }, {}],
  [
    'a: another node has failed.',
    { nodes: [...withA('offline').nodes.slice(0, 2), node('c', { status: 'offline' })] },
    {},
  ],
  ['a: the room that spareNodes asks for is gone.', promising(40), { spareNodes: 1 }],
  [undefined, promising(40), {}],
  [
    undefined,
    { nodes: [node('a', { status: 'offline' }), node('b', { usedCpuCores: 15 }), node('c')] },
    {},
  ],
])('is it needed back? %s', async (expected, changes, policy) => {
  const c = await switchedOff({ policy });
  c.observe(changes);
  expect((await findingsIn(c)).find((one) => one.startsWith('a:'))).toBe(expected);
});
