import { describe, expect, it } from 'vitest';
import { ask, sizeOf } from './support/altering.js';
import { disks, guest, local, nodeWithFree, shared, vm, vms } from './support/builders.js';
import { place, cluster, pluginsOf, spec } from './support/cluster.js';
import { evacuate, nodes, routesOf } from './support/moves.js';

const spotOf = async (c, workload) => {
  const [{ nodeId, disks: placed }] = (await c.place(workload)).placements;
  return [nodeId, ...placed.map(({ storageId }) => storageId)];
};

describe('a clone', () => {
  const withTemplate = (storageIds) =>
    cluster({
      nodes: [nodeWithFree('a', 8), nodeWithFree('b', 60)],
      storages: [
        shared('ceph', 100, { usedGiB: 50 }),
        shared('nfs', 1000),
        local('lvm', 'a', 100, { usedGiB: 50 }),
        local('lvm', 'b', 100, { usedGiB: 50 }),
      ],
      templates: [{ id: '900', name: 'debian', sourceNodeId: 'a', storageIds }],
    });
  const clone = (kind, fields = disks(10)) =>
    vm('x', { template: 'debian', clone: kind, ...fields });

  it("that is linked stays on the template's storage, and a full one takes the emptiest", async () => {
    const c = withTemplate(['ceph']);
    expect(await spotOf(c, clone('linked'))).toEqual(['b', 'ceph']);
    expect(await spotOf(c, clone('full'))).toEqual(['b', 'nfs']);
    expect(await spotOf(c, clone('linked', disks(10, 20)))).toEqual(['b', 'ceph', 'nfs']);
  });

  it("that is linked to a local disk stays on the template's node", async () => {
    expect(await spotOf(withTemplate(['lvm']), clone('linked'))).toEqual(['a', 'lvm']);
  });

  it.each([
    ['STORAGE_UNREACHABLE', ['ceph'], { disks: [{ sizeGiB: 10, storage: 'nfs' }] }],
    ['INSUFFICIENT_STORAGE', ['ceph'], disks(51)],
    ['TEMPLATE_UNREACHABLE', undefined, disks(10)],
  ])('that is linked can meet %s', async (code, storageIds, fields) => {
    expect(await withTemplate(storageIds).verdict(clone('linked', fields))).toBe(code);
  });

  it('that is linked needs a template', async () => {
    await expect(ask(withTemplate([]), vm('x', { clone: 'linked' }))).rejects.toMatchObject({
      field: 'workloads[0].template',
    });
  });

  it('across clusters finds its template by name, and never by id', async () => {
    const context = { ...withTemplate(['ceph']).context(), templatesByName: true };
    const answerFor = async (template) =>
      (await place(context, pluginsOf(), [spec(vm('x', { template }))])).answer;
    expect((await answerFor('debian')).placements[0].templateId).toBe('900');
    expect((await answerFor('900')).outcome).toBe('NO_FIT');
  });
});

describe('a storage selector', () => {
  const c = cluster({
    nodes: nodes('a'),
    storages: [
      shared('fast', 100, { usedGiB: 80, labels: { tier: 'ssd' } }),
      shared('slow', 1000, { labels: { tier: 'hdd' } }),
    ],
  });
  const onTiers = (sizeGiB, ...tiers) =>
    vm('x', { disks: tiers.map((tier) => ({ sizeGiB, storageSelector: { tier } })) });

  it('chooses for each disk', async () => {
    expect(await spotOf(c, onTiers(20, 'ssd', 'hdd'))).toEqual(['a', 'fast', 'slow']);
  });

  it('does not spill over to another tier', async () => {
    expect(await c.verdict(onTiers(21, 'ssd'))).toBe('INSUFFICIENT_STORAGE');
    expect((await c.place(onTiers(1, 'tape'))).summary).toMatch('labelled tier=tape');
  });

  it('is not met by a cluster that lists no storages', async () => {
    expect(await cluster({ nodes: nodes('a') }).verdict(onTiers(1, 'ssd'))).toBe(
      'STORAGE_UNREACHABLE',
    );
  });
});

describe('the ceiling on thin storage', () => {
  const policy = { overcommit: { storage: 2 }, migration: { localDisks: true } };
  const THIN = { thin: true, usedGiB: 90, allocatedGiB: 140 };
  const withStorage = (fields, given = policy) =>
    cluster({ nodes: nodes('a', 'b'), storages: [shared('ceph', 100, fields)] }, given);

  it.each([
    ['is the ratio times the size, less what is allocated', THIN, policy, 60],
    ['is not there unless the policy sets it', THIN, {}, 10],
    ['leaves thick storage alone', { ...THIN, thin: false }, policy, 10],
    ['needs the allocation to be known', { ...THIN, allocatedGiB: null }, policy, 10],
    ['gives nothing once the storage is really full', { ...THIN, usedGiB: 100 }, policy, 0],
    ['binds also where there is real room', { ...THIN, usedGiB: 5, allocatedGiB: 195 }, policy, 5],
  ])('%s', async (_, fields, given, roomGiB) => {
    const c = withStorage(fields, given);
    expect(await c.verdict(vm('x', disks(roomGiB)))).toBe('DECIDED');
    expect(await c.verdict(vm('x', disks(roomGiB + 1)))).toBe('INSUFFICIENT_STORAGE');
  });

  it('counts holds, in batches and in capacity', async () => {
    const c = withStorage(THIN);
    await c.reserve(vm('held', disks(20)));
    expect(await c.capacity(vm('x', disks(10)))).toMatchObject({
      count: 4,
      limitedBy: 'INSUFFICIENT_STORAGE',
    });
    expect(await c.verdict(vms(4, disks(10)))).toBe('DECIDED');
    expect(await c.verdict(vms(5, disks(10)))).toBe('INSUFFICIENT_STORAGE');
  });

  const withGuests = (...sizes) =>
    cluster(
      {
        nodes: nodes('a', 'b'),
        storages: [local('lvm', 'a', 100, THIN), local('lvm', 'b', 100, THIN)],
        workloads: sizes.map((sizeGiB, at) =>
          guest(`${at + 1}`, 'a', { disks: [{ sizeGiB, storage: 'lvm' }] }),
        ),
      },
      policy,
    );

  it('bounds what migrations bring', async () => {
    expect(routesOf(await evacuate(withGuests(30, 30)))).toEqual(['1>b', '2>b']);
    expect(routesOf(await evacuate(withGuests(30, 31)))).toHaveLength(1);
  });

  it("bounds a disk's growth", async () => {
    expect((await ask(withGuests(30), sizeOf('1', 4, disks(90)))).outcome).toBe('DECIDED');
    expect((await ask(withGuests(30), sizeOf('1', 4, disks(91)))).outcome).toBe('NO_FIT');
  });
});
