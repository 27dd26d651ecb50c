import { describe, expect, it } from 'vitest';
import {
  apart,
  BY_ZONE,
  disks,
  GiB,
  guest,
  local,
  node,
  nodeWithFree,
  rules,
  together,
  vm,
  vmOf,
} from './support/builders.js';
import { place, cluster, pluginsOf, spec } from './support/cluster.js';

describe('a placement', () => {
  it('names the winner and the runner-up', async () => {
    const c = cluster({ nodes: [nodeWithFree('a', 16), nodeWithFree('b', 32)] });
    expect((await c.place(vm('web'))).summary).toBe(
      'Placed "web" on b: emptiest gives it 0.500, the best of 2 candidates; next is a with 0.250.',
    );
    expect((await c.place(vmOf('web', 17))).summary).toBe(
      'Placed "web" on b: emptiest gives it 0.500, and it is the only candidate.',
    );
  });

  it('keeps five candidates, and gives more on request', async () => {
    const c = cluster({ nodes: 'abcdefg'.split('').map((id, i) => nodeWithFree(id, 20 + i)) });
    const result = await place(c.context(), pluginsOf(), [spec(vm('web'))]);
    const ids = (candidates) => candidates.map(({ nodeId }) => nodeId).join('');
    expect(result.answer.placements[0].candidateCount).toBe(7);
    expect(ids(result.answer.placements[0].candidates)).toBe('gfedc');
    expect([0, 6, 100].map((first) => ids(result.candidates('web', first)))).toEqual([
      '',
      'gfedcb',
      'gfedcba',
    ]);
  });

  it.each([
    [0.9e-12, 'Z'],
    [1.1e-12, 'a'],
  ])('with a lead of %d for a goes to %s, by code-unit order', async (lead, nodeId) => {
    const strategy = { name: 'close', place: () => ({ scores: [0.5, 0.5 + lead] }) };
    const c = cluster({ nodes: [node('a'), node('Z')] });
    expect(await c.nodeFor(vm('web'), { strategy })).toBe(nodeId);
  });
});

describe('rejections', () => {
  it('count a node against the first rule that it fails, closest node first', async () => {
    const short = 'abcdefg'.split('').map((id) => nodeWithFree(id, id === 'f' ? 9 : 1));
    const nodes = [...short, nodeWithFree('x', 0, { status: 'draining' }), node('z')];
    expect((await cluster({ nodes }).place(vmOf('db', 16))).rejections).toEqual([
      {
        workload: 'db',
        code: 'NODE_DRAINING',
        count: 1,
        message: 'x is draining.',
        exampleIds: ['x'],
      },
      {
        workload: 'db',
        code: 'INSUFFICIENT_MEMORY',
        count: 7,
        message:
          'f has 9 GiB of memory free, and the workload needs 16 GiB. The same rule turned away 6 more nodes.',
        exampleIds: ['f', 'a', 'b', 'c', 'd'],
      },
    ]);
  });

  const inventory = {
    nodes: [nodeWithFree('a', 8, { extra: { gpu: 1 } }), { id: 'b', status: 'offline' }],
    storages: [local('lvm', 'a', 100, { usedGiB: 75, accepts: ['vm'] })],
    workloads: [guest('1', 'a', rules(apart('g', BY_ZONE))), guest('2', 'b', rules(together('h')))],
  };

  it.each([
    [
      { cpuCores: 24 },
      {},
      'a has 16 cores for workloads, and the workload needs 24 cores.',
      'a would fit with 8 more cores',
    ],
    [
      { memoryMiB: 8.5 * GiB },
      {},
      'a has 8 GiB of memory free, and the workload needs 8.5 GiB.',
      'a would fit with 512 MiB more memory',
    ],
    [
      { extra: { gpu: 3 } },
      {},
      'a has 1 gpu free, and the workload needs 3.',
      'a would fit with 2 more gpu',
    ],
    [
      disks(20, 10),
      {},
      'a has 25 GiB free on lvm, and the workload needs 30 GiB.',
      'a would fit with 5 GiB more on lvm',
    ],
    [
      { cpuCores: 15 },
      { overcommit: { cpu: 1 } },
      'a has 14 cores left under its CPU ceiling of 1:1, and the workload needs 15 cores.',
      'a would fit with 1 core more under its CPU ceiling',
    ],
  ])('give the numbers for %j', async (fields, policy, sentence, remedy) => {
    const { rejections, nearestMiss } = await cluster(inventory, policy).place(vm('new', fields));
    expect([rejections[1].message, nearestMiss.message]).toEqual([sentence, remedy]);
  });

  it.each([
    [{ nodeSelector: { rack: 'r1' } }, 'a lacks the label rack=r1.'],
    [rules(apart('g', BY_ZONE)), 'a is in a zone with a member of "g", which is kept apart.'],
    [rules(together('h')), 'a has no member of "h", which is kept together.'],
    [{ kind: 'container', ...disks(1) }, 'a reaches no storage that takes container disks.'],
  ])('name the rule for %j', async (fields, sentence) => {
    expect((await cluster(inventory).place(vm('new', fields))).rejections[1].message).toBe(
      sentence,
    );
  });

  it('never round a miss into a fit', async () => {
    const c = cluster({ nodes: [nodeWithFree('a', 3.99)] });
    expect((await c.place(vmOf('new', 4.01))).rejections[0].message).toBe(
      'a has 3.9 GiB of memory free, and the workload needs 4.1 GiB.',
    );
  });
});

describe('the nearest miss', () => {
  const missOn = async (nodes, workload = vmOf('db', 16)) =>
    (await cluster({ nodes }).place(workload)).nearestMiss?.message;

  it('is the node that lacks the least', async () => {
    const c = cluster({ nodes: [nodeWithFree('pve1', 2), nodeWithFree('pve3', 13.95)] });
    expect(await c.place(vmOf('db', 16))).toMatchObject({
      summary: 'No node fits "db": pve3 would fit with 2.1 GiB more memory.',
      nearestMiss: { workload: 'db', nodeId: 'pve3' },
    });
  });

  it('lists all that the node lacks', async () => {
    expect(await missOn([nodeWithFree('a', 14, { cpuCores: 1 })])).toBe(
      'a would fit with 1 more core and 2 GiB more memory',
    );
  });

  it('puts any shortfall before a broken rule', async () => {
    const tainted = node('a', { taints: [{ key: 'gpu' }] });
    expect(await missOn([tainted, nodeWithFree('b', 0)])).toBe(
      'b would fit with 16 GiB more memory',
    );
  });

  it('puts a node without figures last, and invents none for it', async () => {
    const offline = { id: 'a', status: 'offline', statusReason: 'no answer' };
    expect(await missOn([offline])).toBe('a comes closest, but is offline (no answer)');
    expect(await missOn([offline, nodeWithFree('b', 1, { status: 'cordoned' })])).toBe(
      'b comes closest, but is cordoned; it also has 1 GiB of memory free, and the workload needs 16 GiB',
    );
  });

  it('is absent on a cluster with no nodes', async () => {
    expect(await cluster({}).place(vm('db'))).toMatchObject({
      outcome: 'NO_FIT',
      nearestMiss: null,
      summary: 'No node fits "db": the cluster has no nodes.',
    });
  });
});
