import { isDeepStrictEqual } from 'node:util';
import { BerthError } from '@berth/sdk';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import * as engine from '../src/index.js';
import { ask, forget, replace } from './support/altering.js';
import { check } from './support/arbitraries.js';
import { node, shared } from './support/builders.js';
import { cluster } from './support/cluster.js';

const oneOf = (...values) => fc.constantFrom(...values);
const TENANTS = ['t', 'u'];
const QUOTA = { cpuCores: 3, memoryMiB: 4000, diskGiB: 40, workloads: 4, extra: { gpu: 2 } };
const { extra: _, ...PLAIN_LIMITS } = QUOTA;
const LIMITS = { ...PLAIN_LIMITS, 'extra.gpu': 2 };

// Few names and ids, so that they collide, and sizes whose sums depend on their order.
const id = oneOf('100', '101', '102');
const size = {
  name: oneOf('web', 'db', 'app', 'job'),
  cpuCores: oneOf(0.1, 0.7, 1 / 3, 1),
  memoryMiB: oneOf(100.1, 1234.567, 512),
  extra: fc.record({ gpu: oneOf(0, 0, 0.7) }),
  disks: fc.array(fc.record({ sizeGiB: oneOf(0.1, 9.7), storage: oneOf('ceph') }), {
    maxLength: 2,
  }),
};
const guest = fc.record({
  ...size,
  id,
  memoryMiB: oneOf(100.1, 1234.567, 512, 512, null),
  nodeId: oneOf('a', 'a', 'b'),
  tenant: oneOf(undefined, undefined, undefined, ...TENANTS),
  state: oneOf('running', 'running', 'running', 'stopped', 'finished'),
});
const step = fc.record({
  method: oneOf(
    'place',
    'place',
    'place',
    'resize',
    'resize',
    'confirm',
    'confirm',
    'claim',
    'release',
    'forget',
    'show',
    'show',
    'show',
    'poll',
    'poll',
    'wait',
  ),
  wanted: fc.record(size),
  tenant: oneOf('t', 't', 'u', null),
  back: fc.nat(2),
  guest,
});

const STEPS = {
  place: (c, { wanted, tenant }) => ask(c, wanted, { tenant }),
  resize: (c, { wanted, tenant, guest }) => ask(c, { ...wanted, existingId: guest.id }, { tenant }),
  confirm: (c, { guest }, held) => held && c.confirm(held.id, held.workloadId ?? guest.id),
  claim: (c, { guest }, held) =>
    held?.tenant &&
    c.record(engine.confirmAsTenant(c.context(held.tenant), held, guest.id, 'token')),
  release: (c, _, held) => held && c.release(held.id),
  forget: (c, { guest }) => [
    c.record(engine.withdrawClaims(c.context(), guest.id, undefined, 'Deleted')),
    forget(c, guest.id),
  ],
  show: (c, { guest, back }, held) => {
    const made = held &&
      back < 2 && {
        name: held.workload.name,
        nodeId: held.nodeId,
        id: held.workloadId ?? guest.id,
      };
    const shown = { ...guest, ...made };
    replace(c, [...c.inventory.workloads.filter((one) => one.id !== shown.id), shown]);
  },
  poll: (c, { back }) => replace(c, c.inventory.workloads.slice(Number(back === 0)), 300),
  wait: (c, { back }) => c.wait(back === 0 ? 3600 : 600),
};

const figures = ({ cpuCores, memoryMiB, extra }, disks) => ({
  cpuCores,
  memoryMiB,
  diskGiB: disks.reduce((sum, { sizeGiB }) => sum + sizeGiB, 0),
  workloads: 1,
  'extra.gpu': extra.gpu,
});
const placed = ({ workload, disks }) => figures(workload, disks);

/** The definition, by going through every workload and reservation. */
function recount(state, tenant) {
  const { ledger, snapshot } = state;
  const active = [...ledger.reservations.values()];
  const fresh = active.filter(({ alteration }) => !alteration);
  const items = fresh
    .filter((one) => one.tenant === tenant && state.seenAs(one) === undefined)
    .map((one) => [placed(one)]);
  for (const [position, shown] of snapshot.workloads.entries()) {
    const turned = fresh.filter((one) => state.seenAs(one) === position);
    const resizes = active.filter((one) => one.alteration && one.workloadId === shown.id);
    const remembered = ledger.remembered.get(shown.id);
    const lingering = [ledger.lingering.get(shown.id)].find(
      (one) => one?.name === shown.name && turned.length === 0,
    );
    const owner = [shown, ...turned, remembered, ...resizes, lingering].find((one) => one?.tenant);
    if (shown.state === 'finished' || owner?.tenant !== tenant) continue;
    const earlier = remembered ? placed(remembered) : lingering?.use;
    const now = figures(shown, shown.disks);
    items.push([
      {
        ...now,
        memoryMiB: now.memoryMiB ?? earlier?.memoryMiB,
        diskGiB: now.diskGiB || earlier?.diskGiB,
      },
      { 'extra.gpu': earlier?.['extra.gpu'] },
      ...[...turned, ...resizes].map(placed),
    ]);
  }
  return (resource) =>
    items.reduce((sum, sizes) => sum + Math.max(...sizes.map((one) => one[resource] ?? 0)), 0);
}

const throughJson = (value) => JSON.parse(JSON.stringify(value));

it('the running count equals a plain recount, and no hold takes it past a quota', async () => {
  const seen = new Set();
  const steps = fc.array(step, { minLength: 30, maxLength: 40 });
  await check({ steps }, 80, async (given) => {
    const nodes = ['a', 'b'].map((one) => node(one, { extra: { gpu: 100 } }));
    const c = cluster(
      { nodes, storages: [shared('ceph', 1e5)], workloads: [] },
      { tenantQuota: QUOTA },
    );
    const record = c.record.bind(c);
    // The count is begun before every event, so that it has to follow each.
    c.record = (events) => {
      c.state.tenantUse.tenants();
      for (const { type, lingering } of events) seen.add(lingering ? `${type}, lingering` : type);
      return record(events);
    };

    for (const one of given.steps) {
      const [counter, before] = [c.state.tenantUse, TENANTS.map((t) => c.state.tenantUse.of(t))];
      counter.takeChanged();
      const held = [...c.reservations.values()].at(-1 - (one.back % 2));
      let result;
      try {
        result = await STEPS[one.method](c, one, held);
      } catch (error) {
        if (!(error instanceof BerthError)) throw error;
      }
      for (const claim of c.state.ledger.unverified())
        c.record(engine.reviewClaim(c.context(), claim));
      if (result?.codes) seen.add(`${one.method} ${result.id ? 'held' : result.codes[0]}`);

      const { state } = c;
      const ledger = new engine.Ledger(throughJson(state.ledger.checkpoint()));
      const rebuilt = new engine.ClusterState(state.reported, state.observedAt, ledger);
      const changed = state.tenantUse.takeChanged();
      for (const [at, tenant] of TENANTS.entries()) {
        const [use, plain] = [state.tenantUse.of(tenant), recount(state, tenant)];
        expect(use).toEqual(rebuilt.tenantUse.of(tenant));
        const mayDiffer = state.tenantUse !== counter || changed.has(tenant);
        expect(mayDiffer || isDeepStrictEqual(use, before[at])).toBe(true);
        const wrong = Object.entries(LIMITS).filter(([resource, limit]) => {
          const [used, had] = [use[resource] ?? 0, before[at][resource] ?? 0];
          const isOver = result?.id && used > Math.max(limit, had) + 1e-6;
          return isOver || Math.abs(used - plain(resource)) > 1e-6;
        });
        expect(wrong).toEqual([]);
      }
    }
  });
  expect([...seen]).toEqual(
    expect.arrayContaining([
      'place held',
      'place QUOTA_EXCEEDED',
      'resize held',
      'resize QUOTA_EXCEEDED',
      'reservation.verified',
      'reservation.settled',
      'reservation.expired',
      'reservation.released, lingering',
      'workload.forgotten, lingering',
      'workload.uncounted',
    ]),
  );
});
