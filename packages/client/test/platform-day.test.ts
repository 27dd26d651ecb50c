import { createClient } from '@berth/client';
import { platformAcl } from '@berth/connector-proxmox/test-server';
import { GiB } from '@berth/testkit';
import { expect, test } from 'vitest';
import { ADMIN_TOKEN } from '../../../apps/api/test/support/client.js';
import { host, proxmoxBackend } from '../../../apps/api/test/support/proxmox.js';
import { useWorlds } from '../../../apps/api/test/support/world.js';
import { platformFor, proxmoxApi } from './support/platform.js';
import { proxyTo } from './support/proxy.js';

const newWorld = useWorlds();

const POLICY = {
  reservations: { warmUpSeconds: 0 },
  overcommit: { storage: 2 },
  storages: [{ id: 'nvme', labels: { tier: 'fast' } }],
};
const EAST = { clusterSelector: { region: 'east' } };
const WEST = { clusterSelector: { region: 'west' } };
const ANYWHERE = { clusterSelector: { stage: 'prod' } };
const APART = { affinity: [{ group: 'web', mode: 'APART' }] };
const FATES = ['lost', 'cut', [502, 'Bad gateway']];

const vm = (name, gib, more = {}) => ({
  name,
  cpuCores: 2,
  memoryMiB: gib * GiB,
  disks: [{ sizeGiB: 20, storageSelector: { type: 'rbd' } }],
  ...more,
});
const at = (nodeId) => ({ nodeSelector: { node: nodeId } });
const codesOf = ({ rejections }) => rejections.map(({ code }) => code);
const byName = (a, b) => a.workload.localeCompare(b.workload);

/** Two nodes of 32 GiB, and a template whose id differs from region to region. */
async function region(id, templateId) {
  const debian = {
    vmid: templateId,
    name: 'debian',
    node: `${id}1`,
    template: true,
    cpuCores: 1,
    memoryMiB: GiB,
    disks: [{ storage: 'ceph', sizeGiB: 8 }],
  };
  const cluster = {
    name: id,
    nodes: [host(`${id}1`), host(`${id}2`)],
    guests: [debian],
    storages: [
      { id: 'ceph', type: 'rbd', content: ['images'], totalGiB: 500, shared: true },
      { id: 'nvme', type: 'lvmthin', content: ['images'], totalGiB: 100 },
    ],
  };
  const { proxmox, config } = await proxmoxBackend(
    { cluster, acl: platformAcl(), migrationMs: 0 },
    POLICY,
  );
  const [base] = config.clusters;
  const options = { ...base.options, trackDisks: true };
  // No poll comes by itself, so the test says what falls between two of them.
  const rarely = { pollSeconds: 3000, maxSnapshotAgeSeconds: 6000 };
  return {
    proxmox,
    config: { ...base, ...rarely, id, options, labels: { region: id, stage: 'prod' } },
  };
}

async function openCloud() {
  const regions = { east: await region('east', 9000), west: await region('west', 9500) };
  const world = await newWorld();
  const api = await world.serve({ clusters: Object.values(regions).map(({ config }) => config) });
  const backends = {
    east: proxmoxApi(regions.east.proxmox),
    west: proxmoxApi(regions.west.proxmox),
  };

  // Every mutation is carried out, loses its reply, and is sent again.
  const mutations = [];
  const proxy = await proxyTo(api.url, (count) => {
    const request = proxy.requests[count - 1];
    if (!request.query.startsWith('mutation')) return 'passed';
    return mutations.push(request) % 2 === 1 ? FATES[mutations.length % 3] : 'passed';
  });
  const clientWith = (token) => createClient({ url: proxy.url, token, retryDelaySeconds: 0.001 });
  async function tenant(name) {
    const { secret } = await api.createToken({ name, role: 'PLACER', tenant: name });
    return platformFor(clientWith(secret), backends);
  }

  /** Asking about an existing workload reads the backend first, whether or not it finds it. */
  const poll = (clusterId) =>
    expect(api.preview(clusterId, [{ ...vm('none', 1), existingId: '1' }])).rejects.toThrow(
      'no workload',
    );
  /** Polls, and gives what is then reserved in memory, cores and storage. */
  async function reserved(clusterId) {
    await poll(clusterId);
    const { nodes, storages } = await api.cluster(clusterId);
    const sum = (items, field) => items.reduce((total, item) => total + item[field], 0);
    return [
      sum(nodes, 'reservedMemoryMiB') / GiB,
      sum(nodes, 'reservedCpuCores'),
      sum(storages, 'reservedGiB'),
    ];
  }
  const guestsIn = (clusterId) =>
    regions[clusterId].proxmox.cluster.guests.filter(({ template }) => !template);
  return {
    api,
    backends,
    mutations,
    poll,
    reserved,
    guestsIn,
    admin: clientWith(ADMIN_TOKEN),
    acme: await tenant('acme'),
    bolt: await tenant('bolt'),
    guestOf: ({ clusterId, id }) => guestsIn(clusterId).find(({ vmid }) => String(vmid) === id),
  };
}

test("a platform's day leaves the ledger equal to what runs", async () => {
  const { api, backends, admin, acme, bolt, mutations, poll, reserved, guestsIn, guestOf } =
    await openCloud();
  const namesIn = async (clusterId) =>
    (await admin.ledger({ clusterId })).map((entry) => entry.workload);

  // Create. Both tenants keep a group "web" apart, and on two nodes that works only if they are two groups.
  const acme1 = await acme.create(EAST, vm('acme-web-1', 8, APART));
  const acme2 = await acme.create(EAST, vm('acme-web-2', 8, APART));
  const bolt1 = await bolt.create(EAST, vm('bolt-web-1', 4, APART));
  const bolt2 = await bolt.create(EAST, vm('bolt-web-2', 4, APART));
  for (const pair of [
    [acme1, acme2],
    [bolt1, bolt2],
  ]) {
    expect(new Set(pair.map((each) => guestOf(each).node))).toEqual(new Set(['east1', 'east2']));
  }
  const acme3 = await acme.create(ANYWHERE, vm('acme-web-3', 8, APART));
  expect(acme3.decision).toMatchObject({
    clusterId: 'west',
    otherClusters: [{ clusterId: 'east', code: 'NO_FIT' }],
  });
  expect(await reserved('east')).toEqual([0, 0, 0]);

  // Clone. Only the template's own node can write a copy to local storage.
  const fast = [{ sizeGiB: 150, storageSelector: { tier: 'fast' } }];
  const linked = await bolt.create(
    WEST,
    vm('bolt-linked', 2, {
      template: 'debian',
      clone: 'LINKED',
      disks: [{ sizeGiB: 10 }],
      ...at('west2'),
    }),
  );
  const full = await acme.create(WEST, vm('acme-full', 2, { template: 'debian', disks: fast }));
  expect(guestOf(linked)).toMatchObject({
    node: 'west2',
    disks: [{ storage: 'ceph', base: 'base-9500-disk-0' }],
  });
  expect(guestOf(full)).toMatchObject({
    node: 'west1',
    disks: [{ storage: 'nvme', sizeGiB: 150 }],
  });
  expect(await reserved('west')).toEqual([0, 0, 0]);
  // Of its 100 GiB, 8 are written and 150 promised, under a ceiling of 200.
  const beyondCeiling = vm('acme-big', 1, {
    template: 'debian',
    disks: [{ ...fast[0], sizeGiB: 60 }],
  });
  expect(codesOf(await acme.ask(WEST, beyondCeiling))).toContain('INSUFFICIENT_STORAGE');
  const misplaced = vm('bolt-odd', 1, {
    template: 'debian',
    clone: 'LINKED',
    disks: [{ sizeGiB: 8, storage: 'nvme' }],
  });
  expect(codesOf(await bolt.ask(WEST, misplaced))).toEqual(['STORAGE_UNREACHABLE']);

  // An order that is called off.
  const [{ reservation }] = (await bolt.ask(ANYWHERE, vm('bolt-never', 1))).placements;
  await bolt.berth.extend({ id: reservation.id, ttlSeconds: 900 });
  await expect(acme.berth.release({ id: reservation.id })).rejects.toMatchObject({
    code: 'NOT_FOUND',
  });
  await bolt.berth.release({ id: reservation.id });

  // A key stays with its cluster, even once that hold has made the other one the better choice.
  const huge = {
    ...ANYWHERE,
    idempotencyKey: 'huge',
    workloads: [vm('acme-huge', 10), vm('acme-huge-2', 10), vm('acme-huge-3', 10)],
  };
  const first = await acme.berth.place(huge);
  expect((await api.preview(undefined, huge.workloads, ANYWHERE)).clusterId).toBe('east');
  expect(await acme.berth.place(huge)).toEqual(first);
  expect([(await reserved('east'))[0], (await reserved('west'))[0]]).toEqual([0, 30]);
  for (const each of first.placements) await acme.berth.release({ id: each.reservation.id });

  // Resize in place: only the difference is held, until the new size shows.
  const bigger = { cpuCores: 4, memoryMiB: 12 * GiB, disks: [{ sizeGiB: 50 }] };
  const growth = await acme.hold(acme1, bigger);
  expect(growth.placements).toMatchObject([
    { nodeId: acme1.nodeId, fromNodeId: acme1.nodeId, disks: [{ storageId: 'ceph' }] },
  ]);
  expect(await reserved('east')).toEqual([4, 2, 30]);
  await acme.apply(acme1, growth, bigger);
  expect(await reserved('east')).toEqual([0, 0, 0]);
  await expect(bolt.hold(acme1, bigger)).rejects.toMatchObject({ code: 'NOT_FOUND' });

  // Its node has 16 GiB free, and the other 20.
  const db = await bolt.create(EAST, vm('bolt-db', 14, at(acme1.nodeId)));
  const dbSize = { memoryMiB: 18 * GiB };
  const refused = await bolt.change(db, dbSize);
  expect([refused.outcome, ...codesOf(refused)]).toEqual(['NO_FIT', 'INSUFFICIENT_MEMORY']);
  expect(JSON.stringify(refused)).not.toMatch(/acme|GiB/);
  // A move keeps to the rules that it was placed with.
  expect((await bolt.change(db, { ...dbSize, allowMove: true })).outcome).toBe('NO_FIT');
  const crowded = await acme.change(acme1, { memoryMiB: 18 * GiB, allowMove: true });
  expect(codesOf(crowded)).toContain('AFFINITY_APART');

  // Resize with a move, once the group's other member has gone.
  await acme.destroy(acme2);
  await acme.forget(acme2);
  expect(await namesIn('east')).not.toContain('acme-web-2');
  const moving = { memoryMiB: 18 * GiB, allowMove: true };
  const move = await acme.hold(acme1, moving);
  expect(move.placements).toMatchObject([{ fromNodeId: db.nodeId, nodeId: acme2.nodeId }]);
  expect((await reserved('east'))[0]).toBe(18);
  await acme.apply(acme1, move, moving);
  expect(await reserved('east')).toEqual([0, 0, 0]);

  // Stop and start: its room is given away meanwhile, with an id that was the other tenant's.
  await bolt.stop(db);
  await poll('east');
  const batch = await bolt.create(EAST, vm('bolt-batch', 20));
  expect(batch).toMatchObject({ id: acme2.id, nodeId: db.nodeId });
  await acme.forget(acme2);
  expect(await namesIn('east')).toContain('bolt-batch');
  expect(codesOf(await bolt.change(db))).toEqual(['INSUFFICIENT_MEMORY']);

  // Delete, without telling Berth.
  await bolt.destroy(batch);
  const start = await bolt.hold(db);
  expect(await namesIn('east')).not.toContain('bolt-batch');
  expect((await reserved('east'))[0]).toBe(14);
  await bolt.apply(db, start);

  // Between two polls an id passes to the other tenant, and then to another VM of the same.
  await poll('east');
  const heirs = [];
  for (const [gone, heir, name] of [
    [bolt1, acme, 'acme-heir'],
    [bolt2, bolt, 'bolt-heir'],
  ]) {
    await bolt.destroy(gone);
    if (heirs.length === 0) heirs.push(await acme.create(EAST, vm('acme-filler', 1)));
    heirs.push(await heir.create(EAST, vm(name, 4, at(gone.nodeId))));
    expect(heirs.at(-1).id).toBe(gone.id);
    await bolt.forget(gone);
    await poll('east');
  }
  await expect(bolt.hold(bolt1)).rejects.toMatchObject({ code: 'NOT_FOUND' });

  // The heirs are in no group, so each node takes a member of it.
  const members = ['a', 'b'].map((name) => vm(name, 1, APART));
  expect((await api.preview('east', members, { tenant: 'bolt' })).outcome).toBe('DECIDED');
  expect(
    (await api.preview('east', [{ ...members[0], ...at(db.nodeId) }], { tenant: 'acme' })).outcome,
  ).toBe('DECIDED');
  // An id's history is its last holder's, and an earlier holder's is still found by name.
  const historyOf = async (client, workload) => {
    const __args = { filter: { clusterId: 'east', workload } };
    const { decisions } = await client.query({ decisions: { __args, nodes: { id: true } } });
    return decisions.nodes.map(({ id }) => id);
  };
  for (const { id, decision } of heirs) {
    expect(await historyOf(admin, id)).toEqual([decision.id]);
    const { nodes: events } = await api.events({ clusterId: 'east', workload: id });
    expect(events.filter(({ decisionId }) => decisionId !== decision.id)).toEqual([]);
    expect(events).not.toEqual([]);
  }
  expect(await historyOf(bolt.berth, 'bolt-web-1')).toEqual([bolt1.decision.id]);
  expect(await historyOf(acme.berth, 'bolt-web-1')).toEqual([]);

  // An id also changes hands behind Berth's back, and the platform then takes that VM on.
  const takesMember = async () =>
    (await api.preview('west', [{ ...members[0], ...at(acme3.nodeId) }], { tenant: 'acme' }))
      .outcome;
  await acme.stop(acme3);
  await poll('west');
  expect(await takesMember()).toBe('NO_FIT');
  await acme.destroy(acme3);
  const stray = { ...acme3, name: 'bolt-stray', cpuCores: 1, memoryMiB: GiB };
  await backends.west('POST', `/nodes/${stray.nodeId}/qemu`, {
    vmid: stray.id,
    name: stray.name,
    cores: 1,
    memory: GiB,
  });
  await poll('west');
  expect(await takesMember()).toBe('DECIDED');
  const { id: existingId, name, cpuCores, memoryMiB } = stray;
  const workloads = [{ existingId, name, cpuCores, memoryMiB }];
  await bolt.apply(stray, await admin.place({ clusterId: 'west', tenant: 'bolt', workloads }));
  expect((await bolt.change(stray, { cpuCores: 2 })).outcome).toBe('DECIDED');

  // The ledger is what runs, and nothing is held beyond it.
  for (const clusterId of ['east', 'west']) {
    expect(await reserved(clusterId)).toEqual([0, 0, 0]);
    const guests = guestsIn(clusterId);
    expect(new Set(guests.map(({ status }) => status))).toEqual(new Set(['running']));
    const running = guests
      .map(({ name, vmid, node, cpuCores, memoryMiB }) => ({
        workload: name,
        workloadId: String(vmid),
        tenant: name.split('-')[0],
        nodeId: node,
        cpuCores,
        memoryMiB,
        reservation: null,
      }))
      .sort(byName);
    expect(await admin.ledger({ clusterId })).toMatchObject(running);
    expect(await acme.berth.ledger({ clusterId })).toMatchObject(
      running.filter(({ tenant }) => tenant === 'acme'),
    );
    for (const { id, usedMemoryMiB } of (await api.cluster(clusterId)).nodes) {
      const there = guests.filter(({ node }) => node === id);
      expect(usedMemoryMiB).toBe(there.reduce((sum, { memoryMiB }) => sum + memoryMiB, 0));
    }
  }

  // Each mutation went twice, and each key has one decision, on one cluster.
  expect(mutations.filter((_, position) => position % 2 === 0)).toEqual(
    mutations.filter((_, position) => position % 2 === 1),
  );
  const { nodes: decisions } = await api.decisions({}, { first: 100 });
  const keys = decisions.map(({ tenant, request }) => `${tenant}/${request.idempotencyKey}`);
  expect(new Set(keys).size).toBe(keys.length);
  const placeCalls = mutations.filter(({ query }) => /\{\s*place\(/.test(query)).length / 2;
  // Two asked about another tenant's VM, and one was a repeat.
  expect(keys).toHaveLength(placeCalls - 3);
  expect(await api.verify()).toMatchObject({ intact: true });
});
