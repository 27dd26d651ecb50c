import { describe, expect, it } from 'vitest';
import { relieve } from '../../../plugins/strategy-relieve/src/index.js';
import * as engine from '../src/index.js';
import { guest, local, node, shared, vm } from './support/builders.js';
import { cluster, pluginsOf } from './support/cluster.js';
import {
  changesOf,
  dispatch,
  end,
  evacuate,
  execute,
  heldOf,
  nodes,
  rebalance,
  show,
} from './support/moves.js';
import { randomOf } from './support/random.js';

const on = (storage, ...sizes) => sizes.map((sizeGiB) => ({ storage, sizeGiB }));
const balance = async (c, request = {}) =>
  (await engine.decide('BALANCE_STORAGE', c.context(), pluginsOf({}), request)).result.answer;
const routesOf = ({ diskMoves }) =>
  diskMoves.map((move) => `${move.workloadId} ${move.diskId}>${move.toStorageId}`);

/** Ceph is 100 GiB above its limit, and guest 1's one disk would mend that. */
function full({ ceph = {}, nfs = {}, one = {}, more = [], workloads = [] } = {}, policy = {}) {
  const inventory = {
    nodes: nodes('a', 'b'),
    storages: [
      shared('ceph', 1000, { usedGiB: 900, labels: { type: 'rbd' }, ...ceph }),
      shared('nfs', 1000, { usedGiB: 50, labels: { type: 'nfs' }, ...nfs }),
      ...more,
    ],
    workloads: [guest('1', 'a', { disks: on('ceph', 100), ...one }), ...workloads],
  };
  return cluster(inventory, policy);
}
const oneDisk = (fields) => ({ one: { disks: [{ storage: 'ceph', sizeGiB: 100, ...fields }] } });
const tiers = (from, to) => ({
  ceph: { labels: { tier: from } },
  nfs: { labels: to && { tier: to } },
});

describe('planning', () => {
  it('copies the fewest GiB that bring a storage clear of its finding', async () => {
    const c = full({
      one: { disks: on('ceph', 400, 70) },
      workloads: [guest('2', 'b', { disks: on('ceph', 120, 35) })],
    });
    const plan = await balance(c);
    expect(routesOf(plan)).toEqual(['1 disk-1>nfs', '2 disk-1>nfs']);
    expect(plan).toMatchObject({
      outcome: 'DECIDED',
      optimal: true,
      summary: '2 disk moves of 105 GiB will bring ceph from 90% to 80%. No plan copies less.',
      storages: [
        { before: 0.9, after: 0.795, limit: 0.8 },
        { before: 0.05, after: 0.155 },
      ],
    });
    expect(routesOf(await balance(c, { maxMoves: 1 }))).toEqual(['2 disk-0>nfs']);
    expect(await balance(c, { limit: 0.9 })).toMatchObject({ outcome: 'NOTHING_TO_DO' });
    expect(await balance(c, { maxMoves: 0 })).toMatchObject({
      outcome: 'NO_FIT',
      summary: expect.stringContaining('only 0 moves'),
    });
  });

  it("takes its limit from the finding's level, unless the policy has one", async () => {
    const limitsUnder = async (policy) =>
      (await balance(full({}, policy))).storages.map(({ limit }) => limit);
    expect(await limitsUnder({ findings: { storageUse: 0.7 } })).toEqual([0.65, 0.65]);
    expect(await limitsUnder({ balanceStorage: { limit: 0.6, limits: { nfs: 0.95 } } })).toEqual([
      0.6, 0.95,
    ]);
  });

  it.each([
    ['PINNED', { one: { pinned: true } }],
    ['LOCKED', { one: { lock: 'backup' } }],
    ['RUNNING_CONTAINER', { one: { kind: 'container' } }],
    ['DISK_LOCKED', oneDisk({ lock: 'snapshots' })],
    ['STORAGE_UNREACHABLE', { nfs: { nodeIds: ['b'] } }],
    ['STORAGE_UNREACHABLE', { ceph: { nodeIds: ['b'] } }],
    ['STORAGE_CONTENT', { nfs: { accepts: ['container'] } }],
    ['UNKNOWN_FIGURES', { nfs: { usedGiB: null } }],
    ['STORAGE_SELECTOR', oneDisk({ storageSelector: { type: 'rbd' } })],
    ['STORAGE_LABELS', tiers('ssd', 'hdd')],
    ['STORAGE_LABELS', tiers('ssd', undefined)],
    ['STORAGE_LABELS', { nfs: { labels: { tier: 'archive' } } }],
    ['STORAGE_LABELS', { ceph: { labels: { encrypted: 'yes' } } }],
    ['LOCAL_STORAGE', { nfs: { shared: false, nodeIds: ['a'] } }],
    ['STORAGE_LIMIT', { nfs: { usedGiB: 701 } }],
    ['INSUFFICIENT_STORAGE', { nfs: { thin: true, allocatedGiB: 1950 } }],
  ])('moves nothing for %s: %j', async (code, changes) => {
    const plan = await balance(full(changes, { overcommit: { storage: 2 } }));
    expect([plan.outcome, heldOf(plan)]).toEqual(['NO_FIT', { [code]: ['1'] }]);
  });

  it.each([
    [{ one: { lock: 'PCI passthrough', disksMayMove: true } }, {}],
    [{ one: { kind: 'container', state: 'stopped' } }, {}],
    [tiers('hdd', 'ssd'), {}],
    [tiers('ssd', 'hdd'), { toStorageIds: ['nfs'] }],
    [{ nfs: { shared: false, nodeIds: ['a'] } }, { toStorageIds: ['nfs'] }],
  ])('moves a disk with %j, when asked %j', async (changes, request) => {
    const c = full(changes, { balanceStorage: { tiers: ['ssd', 'hdd'] } });
    expect(routesOf(await balance(c, request))).toEqual(['1 disk-0>nfs']);
  });

  it('keeps to the selector that a disk was placed with, even for a named target', async () => {
    const c = full({ ceph: { labels: { tier: 'ssd' }, usedGiB: 700 }, one: { disks: [] } });
    await c.settle(
      '7',
      { disks: [{ sizeGiB: 100, storageSelector: { tier: 'ssd' } }] },
      { shown: { disks: on('ceph', 100) } },
    );
    expect(heldOf(await balance(c, { emptyStorageId: 'ceph', toStorageIds: ['nfs'] }))).toEqual({
      STORAGE_SELECTOR: ['7'],
    });
  });

  it('counts on a thin disk to free only what it has written, and holds its full size', async () => {
    const thin = { thin: true, allocatedGiB: 1800 };
    const plan = await balance(full({ ceph: thin, one: { disks: on('ceph', 100, 200) } }));
    expect(plan).toMatchObject({
      copiedGiB: 200,
      storages: [{ after: 0.8 }, { after: 0.25 }],
      summary: expect.stringContaining('an estimate'),
    });
    const disks = [{ storage: 'ceph', sizeGiB: 100, usedGiB: 100 }, ...on('ceph', 200)];
    expect(routesOf(await balance(full({ ceph: thin, one: { disks } })))).toEqual(['1 disk-0>nfs']);
  });

  it('empties a storage, and says what stays on it', async () => {
    const c = full({
      more: [local('lvm', 'a', 100, { usedGiB: 45 }), local('lvm', 'b', 100)],
      one: {
        disks: [
          { id: 'efi', storage: 'lvm', sizeGiB: 0 },
          { id: 'root', storage: 'lvm', sizeGiB: 40 },
        ],
      },
      workloads: [guest('2', 'b', { disks: on('lvm', 10), pinned: true })],
    });
    const own = await balance(c, { emptyStorageId: 'lvm', nodeId: 'a' });
    expect(routesOf(own)).toEqual(['1 root>nfs', '1 efi>nfs']);
    expect(own.summary).toMatch(
      /^2 disk moves of 40 GiB will empty lvm on a\. lvm on a also holds 5 GiB/,
    );
    expect(await balance(c, { emptyStorageId: 'lvm' })).toMatchObject({
      outcome: 'PARTIAL',
      stranded: [{ workloadId: '2', code: 'PINNED' }],
    });
  });

  it.each([
    ['NODE_OFFLINE', 'offline', {}],
    ['UNKNOWN_DISKS', 'offline', { disks: [] }],
    ['UNKNOWN_DISKS', 'ready', { disks: [], lock: 'its configuration has not been read' }],
    ['UNKNOWN_DISKS', 'ready', { disks: [{ sizeGiB: 10 }] }],
  ])(
    'does not call a storage empty, for %s on a node that is %s: %j',
    async (code, status, one) => {
      const c = full({ one, ceph: { nodeIds: status === 'offline' ? ['b'] : ['a', 'b'] } });
      c.observe({ nodes: [node('a', { status }), node('b')] });
      expect(await balance(c, { emptyStorageId: 'ceph' })).toMatchObject({
        outcome: 'NO_FIT',
        stranded: [{ workloadId: '1', code }],
      });
    },
  );

  it('never moves a volume that another workload has attached too', async () => {
    const disks = [{ storage: 'ceph', sizeGiB: 100, volumeId: 'ceph:vm-1-disk-0' }];
    const c = full({ one: { disks }, workloads: [guest('2', 'b')] });
    await execute(c, 'BALANCE_STORAGE', {}, await balance(c));
    show(c, { 2: { disks } });
    expect((await dispatch(c)).d0).toContain(
      '1 cannot move disk-0 (2 has its volume attached too)',
    );
    expect(heldOf(await balance(c))).toEqual({ DISK_SHARED: ['1', '2'] });
  });

  it.each([
    [{ emptyStorageId: 'cpeh' }, 'no storage "cpeh"; use one of ceph, isos, nfs'],
    [{ toStorageIds: ['nfs', 'x'] }, 'toStorageIds[1]: the cluster has no storage'],
    [{ toStorageIds: ['isos'] }, 'takes no disks'],
    [{ emptyStorageId: 'nfs', toStorageIds: ['nfs'] }, 'is the storage to empty'],
    [{ emptyStorageId: 'nfs', nodeId: 'a' }, 'is shared'],
    [{ emptyStorageId: 'nfs', nodeId: 'z' }, 'no node "z"'],
  ])('refuses %j', async (request, message) => {
    await expect(
      balance(full({ more: [shared('isos', 10, { accepts: [] })] }), request),
    ).rejects.toThrow(message);
  });

  it('says why each disk of a workload went or stayed', async () => {
    const c = full({
      one: { disks: [...on('ceph', 100, 200, 700), ...on('nfs', 1)] },
      ceph: { totalGiB: 2000, usedGiB: 1700 },
    });
    const plan = { kind: 'BALANCE_STORAGE', request: { clusterId: 'c' }, answer: await balance(c) };
    const verdicts = await engine.whyNot(c.context(), pluginsOf({}), plan, {
      node: 0,
      workload: '1',
    });
    expect(verdicts.map(({ code }) => code)).toEqual([
      'CHOSEN',
      'NOT_CHOSEN',
      'STORAGE_LIMIT',
      'NOT_AT_ISSUE',
    ]);
    expect(verdicts[2].message).toContain(
      'nfs has 650 GiB left under its limit of 80%, and the disk needs 700 GiB',
    );
  });
});

describe('the fewest GiB', () => {
  function smallCase(seed) {
    const { next, pick, chance } = randomOf(seed);
    const between = (low, high) => low + Math.floor(next() * (high - low + 1));
    const sources = ['s0', 's1', 's2'].slice(0, between(1, 3));
    const disks = Array.from({ length: between(3, 7) }, () => {
      const sizeGiB = between(1, 12) * pick([5, 5, 2.5]);
      return {
        storage: pick(sources),
        sizeGiB,
        usedGiB: chance(0.3) ? sizeGiB / 2 : sizeGiB,
        nodeId: pick(['a', 'b']),
      };
    });
    const excess = Object.fromEntries(sources.map((id) => [id, between(1, 70)]));
    const targets = ['t0', 't1'].map((id) => ({
      id,
      room: between(0, 130),
      nodeIds: pick([['a', 'b'], ['a', 'b'], ['a'], ['b']]),
    }));
    const inventory = {
      nodes: nodes('a', 'b'),
      storages: [
        ...sources.map((id) => shared(id, 1000, { usedGiB: 800 + excess[id] })),
        ...targets.map(({ id, room, nodeIds }) =>
          shared(id, 1000, { usedGiB: 800 - room, nodeIds }),
        ),
      ],
      workloads: disks.map(({ nodeId, ...disk }, at) => guest(`${at}`, nodeId, { disks: [disk] })),
    };
    /** What stays above the limits, the GiB and the moves, with each disk's target or null. Undefined if that breaks a rule. */
    const costOf = (choices, maxMoves) => {
      const moved = disks.filter((_, at) => choices[at]);
      const sum = (some, field) => some.reduce((total, disk) => total + disk[field], 0);
      const holds = targets.every(({ id, room, nodeIds }) => {
        const taken = disks.filter((_, at) => choices[at] === id);
        return (
          sum(taken, 'sizeGiB') <= room && taken.every(({ nodeId }) => nodeIds.includes(nodeId))
        );
      });
      if (!holds || moved.length > maxMoves) return undefined;
      const left = sources.map((id) =>
        Math.max(
          0,
          excess[id] -
            sum(
              moved.filter(({ storage }) => storage === id),
              'usedGiB',
            ),
        ),
      );
      return [left.reduce((a, b) => a + b), sum(moved, 'sizeGiB'), moved.length];
    };
    return { inventory, disks, costOf, maxMoves: pick([1, 2, 3, 100, 100]) };
  }

  it('is what an exhaustive search finds, on 400 small clusters', async () => {
    const outcomes = new Set();
    for (let seed = 1; seed <= 400; seed++) {
      const { inventory, disks, costOf, maxMoves } = smallCase(seed);
      const [best] = disks
        .reduce(
          (all) =>
            all.flatMap((choices) => [null, 't0', 't1'].map((target) => [...choices, target])),
          [[]],
        )
        .map((choices) => costOf(choices, maxMoves))
        .filter(Boolean)
        .sort((a, b) => a[0] - b[0] || a[1] - b[1] || a[2] - b[2]);
      const { diskMoves, optimal, outcome } = await balance(cluster(inventory), { maxMoves });
      const chosen = disks.map(
        (_, at) => diskMoves.find(({ workloadId }) => workloadId === `${at}`)?.toStorageId,
      );
      expect({ seed, cost: costOf(chosen, maxMoves), optimal }).toEqual({
        seed,
        cost: best,
        optimal: true,
      });
      outcomes.add(outcome);
    }
    expect(outcomes).toEqual(new Set(['DECIDED', 'PARTIAL', 'NO_FIT']));
  });

  it('is found for 2,000 disks too', async () => {
    const { next } = randomOf(1);
    const workloads = Array.from({ length: 2000 }, (_, at) =>
      guest(`w${at}`, 'a', { disks: on('ceph', 8 + Math.floor(next() * 400)) }),
    );
    const c = full({
      ceph: { totalGiB: 1_000_000, usedGiB: 812_345 },
      nfs: { totalGiB: 100_000 },
      workloads,
    });
    expect(await balance(c)).toMatchObject({
      outcome: 'DECIDED',
      copiedGiB: 12_345,
      optimal: true,
    });
  });
});

describe('a disk move', () => {
  /** Both disks of guest 1 have to go. */
  async function queued(executor = 'berth', policy = {}) {
    const c = full({ one: { disks: on('ceph', 60, 40) } }, policy);
    await execute(c, 'BALANCE_STORAGE', {}, await balance(c), { executor });
    return c;
  }
  const heldOn = (c) => [0, 1].map((storage) => c.state.load.storageUsedGiB.charged(storage));
  const firstMoved = { 1: { disks: [...on('nfs', 60), ...on('ceph', 40)] } };

  it('holds room on its target until a snapshot shows it there, and frees none by itself', async () => {
    const c = await queued();
    expect(heldOn(c)).toEqual([0, 100]);
    expect(await c.verdict(vm('big', { disks: on('nfs', 851) }))).toBe('INSUFFICIENT_STORAGE');
    expect(await balance(c)).toMatchObject({ outcome: 'NOTHING_TO_DO' });
    expect((await evacuate(c)).stranded).toMatchObject([{ code: 'MIGRATING' }]);

    expect(await dispatch(c)).toEqual({ d0: 'RUNNING' });
    expect(await dispatch(c)).toEqual({});
    end(c, 'd0');
    show(c, {});
    expect(heldOn(c)).toEqual([0, 100]);
    // The backend's lock outlasts the first move.
    show(c, { 1: { ...firstMoved[1], lock: 'disk' } });
    expect([await dispatch(c), heldOn(c)]).toEqual([{}, [0, 40]]);
    show(c, { 1: { lock: undefined } });
    expect(await dispatch(c)).toEqual({ d1: 'RUNNING' });
    expect([...c.state.ledger.moves.keys()]).toEqual(['d1']);
    expect(engine.cooldownsInForce(c.context())).toEqual([]);
  });

  it('frees its room when it fails, and a schedule then leaves its workload alone', async () => {
    const c = await queued();
    for (const id of ['d0', 'd1']) {
      await dispatch(c);
      end(c, id, 'FAILED');
    }
    expect(heldOn(c)).toEqual([0, 0]);
    expect((await balance(c)).outcome).toBe('DECIDED');
    expect(heldOf(await balance(c, { heedCooldowns: true }))).toEqual({ WORKLOAD_COOLDOWN: ['1'] });
  });

  it.each([
    ['1 is now on b', { nodeId: 'b' }],
    ['resized or replaced', { disks: on('ceph', 61, 41) }],
    ['1 is locked (backup)', { lock: 'backup' }],
    ['is now named new, and may be another workload', { name: 'new' }],
  ])('is cancelled at its turn: %s', async (reason, changes) => {
    const c = await queued();
    show(c, { 1: changes });
    expect(await dispatch(c)).toEqual({
      d0: expect.stringContaining(reason),
      d1: expect.stringContaining(reason),
    });
  });

  it('waits while an unfinished copy counts twice on its target, and is cancelled if the room is really gone', async () => {
    const c = full(
      {
        one: { disks: on('ceph', 60) },
        workloads: [guest('2', 'a', { disks: on('ceph', 40) })],
        nfs: { usedGiB: 700 },
      },
      { migration: { maxParallel: 1 } },
    );
    await execute(c, 'BALANCE_STORAGE', {}, await balance(c));
    await dispatch(c);
    end(c, 'd0');
    const nfsAt = (usedGiB) =>
      c.observe({ storages: [c.inventory.storages[0], { ...c.inventory.storages[1], usedGiB }] });
    nfsAt(760);
    expect(await dispatch(c)).toEqual({});
    show(c, { 1: { disks: on('nfs', 60) } });
    nfsAt(770);
    expect(await dispatch(c)).toEqual({
      d1: expect.stringContaining('nfs has 30 GiB left under its limit'),
    });
  });

  it('is no migration to the failover verdict or to a rebalance', async () => {
    const c = await queued();
    await dispatch(c);
    const { peak } = await rebalance(c, {}, { strategy: relieve });
    expect(peak.lowerBound).toBeGreaterThan(0);
    show(c, { 1: { lock: 'a running qmmove task' } });
    const findings = await engine.findingsOf(c.context(), pluginsOf());
    expect(findings.map(({ code }) => code)).toEqual(['STORAGE_FULL']);
  });

  it('halts its plan when it leaves the original behind', async () => {
    const c = await queued();
    await dispatch(c);
    const ending = {
      status: 'FAILED',
      reason: 'It is busy.',
      uncertain: true,
      leftOriginal: true,
    } as const;
    expect(
      changesOf(engine.endMove(c.context(), c.state.ledger.moves.get('d0'), ending)).d1,
    ).toMatch(/^The plan halted, .* 1's disk-0 on ceph/);
  });

  it('is not queued twice by two plans', async () => {
    const c = full();
    const plan = await balance(c);
    await execute(c, 'BALANCE_STORAGE', {}, plan);
    expect(changesOf(await execute(c, 'BALANCE_STORAGE', {}, plan, { decisionId: 'e' }))).toEqual({
      e0: expect.stringContaining('already being moved'),
    });
  });

  it.each([
    ['SUCCEEDED', firstMoved],
    ['FAILED', {}],
  ])('that a client does not report has %s by the snapshot', async (status, changes) => {
    const c = await queued('client', { migration: { timeoutSeconds: 60 } });
    expect(await dispatch(c, 'client')).toEqual({ d0: 'AWAITING_CLIENT' });
    show(c, changes, 61);
    expect(engine.endOverdue(c.context())[0]).toMatchObject({ actionId: 'd0', status });
  });
});

describe('a migration to a storage of another name', () => {
  const unlike = (zfs = {}, disk = {}) =>
    cluster(
      {
        nodes: nodes('a', 'b'),
        storages: [
          local('lvm', 'a', 100, { group: 'fast' }),
          local('zfs', 'b', 100, { group: 'fast', ...zfs }),
        ],
        workloads: [guest('1', 'a', { disks: [{ storage: 'lvm', sizeGiB: 60, ...disk }] })],
      },
      { migration: { localDisks: true } },
    );

  it('says where the disks go, and holds their room there', async () => {
    const c = unlike();
    const plan = await evacuate(c);
    const storageMap = [{ fromStorageId: 'lvm', toStorageId: 'zfs' }];
    expect(plan.migrations).toMatchObject([
      { storageMap, rationale: expect.stringContaining('Its disks on lvm go to zfs.') },
    ]);
    await execute(c, 'EVACUATE', { nodeIds: ['a'] }, plan);
    expect(await dispatch(c)).toEqual({ d0: 'RUNNING' });
    expect(c.state.ledger.moves.get('d0').storageMap).toEqual(storageMap);
    expect(c.state.load.storageUsedGiB.charged(1)).toBe(60);
  });

  it('is cancelled if the disks would now go elsewhere', async () => {
    const c = unlike();
    await execute(c, 'EVACUATE', { nodeIds: ['a'] }, await evacuate(c));
    c.observe({ storages: [...c.inventory.storages, local('lvm', 'b', 100)] });
    expect((await dispatch(c)).d0).toContain('would now go to other storages on b');
  });

  it.each([
    [{ group: 'slow' }, {}],
    [{ accepts: ['container'] }, {}],
    [{ usedGiB: 41 }, {}],
    [{}, { storageSelector: { tier: 'ssd' } }],
  ])('is not planned to a storage with %j, for a disk with %j', async (zfs, disk) => {
    expect((await evacuate(unlike(zfs, disk))).outcome).toBe('NO_FIT');
  });
});
