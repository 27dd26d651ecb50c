import { deepStrictEqual } from 'node:assert';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { ClusterState, Ledger, SnapshotIndex } from '../src/index.js';
import { ask, configure, forget, replace, sizeOf } from './support/altering.js';
import { check } from './support/arbitraries.js';
import { apart, GiB, guest, node, shared, SOFT, vmOf } from './support/builders.js';
import { cluster, figuresOf } from './support/cluster.js';

const NODE_GIB = 16;
const STORAGE_GIB = 100;
const NODE_IDS = ['a', 'b'];
const onCeph = (sizeGiB) => [{ sizeGiB, storage: 'ceph' }];
const sum = (amounts) => amounts.reduce((total, one) => total + one, 0);

/** A client that keeps to its holds, and a backend whose workloads use all that they have. */
class Platform {
  c = cluster({
    nodes: NODE_IDS.map((id) => node(id, { memoryMiB: NODE_GIB * GiB })),
    storages: [shared('ceph', STORAGE_GIB)],
  });
  log = [];
  real = new Map();
  /** What the client has been promised and has yet to do. */
  promises = [];
  seen = new Set();

  constructor() {
    const record = this.c.record.bind(this.c);
    this.c.record = (events) => (this.log.push(...events), record(events));
  }

  async create({ gib, diskGiB }) {
    const fields = { disks: onCeph(diskGiB), affinity: [apart('g', SOFT)] };
    const name = `new-${this.c.reservations.size}`;
    const { id, nodeId } = await ask(this.c, vmOf(name, gib, fields), { tenant: 't' });
    if (id) this.promises.push({ id, name, nodeId, gib, diskGiB });
  }

  async alter({ pick, gib, diskGiB, flag }) {
    this.observe({});
    const own = this.#pick([...this.real.values()], pick);
    if (!own) return;
    const [workloadId, { name }] = [own.id, own];
    const size = { gib: pick > 6 ? own.gib : gib, diskGiB: Math.max(diskGiB, own.diskGiB) };
    const wanted = sizeOf(workloadId, size.gib, {
      name,
      allowMove: flag,
      disks: onCeph(size.diskGiB),
    });
    const { id, nodeId } = await ask(this.c, wanted);
    this.seen.add(
      !id ? 'refused' : nodeId !== own.nodeId ? 'moved' : own.running ? 'resized' : 'started',
    );
    if (id) this.promises.push({ id, name, nodeId, workloadId, ...size });
  }

  /** Proxmox gives out the lowest free id. */
  carryOut({ pick }) {
    const promise = this.#pick(this.promises, pick);
    if (!promise) return;
    const id = promise.workloadId ?? `${[...Array(99).keys()].find((n) => !this.real.has(`${n}`))}`;
    // The other requests for it were about what it was before.
    for (const other of this.promises.filter(({ workloadId }) => workloadId === id))
      if (other !== promise) this.c.release(other.id);
    this.promises = this.promises.filter((other) => other !== promise);
    this.real.set(id, { ...promise, id, running: true });
    this.c.confirm(promise.id, id);
  }

  release({ pick }) {
    const promise = this.#pick(this.promises, pick);
    if (promise) this.c.release(promise.id);
  }

  stop({ pick }) {
    const own = this.#pick([...this.real.values()], pick);
    if (own) own.running = false;
  }

  delete({ pick, flag }) {
    const own = this.#pick([...this.real.values()], pick);
    if (!own) return;
    this.real.delete(own.id);
    if (flag) forget(this.c, own.id);
    this.promises = this.promises.filter(({ workloadId }) => workloadId !== own.id);
  }

  observe({ flag }) {
    const workloads = [...this.real.values()].map(({ id, name, nodeId, gib, diskGiB, running }) =>
      guest(id, nodeId, {
        name,
        uid: name,
        memoryMiB: gib * GiB,
        disks: onCeph(diskGiB),
        state: running ? 'running' : 'stopped',
      }),
    );
    replace(this.c, workloads, flag ? 300 : 1);
    this.c.wait(0);
  }

  label({ pick }) {
    configure(this.c, 'a', { zone: `z${pick}` });
  }

  /** The most that could be taken if every promise that is still held were used. */
  worstCase(amountOf) {
    this.promises = this.promises.filter(({ id }) => this.c.statusOf(id) === 'HELD');
    const most = new Map();
    for (const one of [
      ...this.real.values(),
      ...this.promises.map((p) => ({ ...p, running: true })),
    ])
      most.set(one.name, Math.max(most.get(one.name) ?? 0, amountOf(one)));
    return sum([...most.values()]);
  }

  #pick(all, pick) {
    return all[pick % all.length];
  }
}

const step = fc.record({
  method: fc.constantFrom(
    'create',
    'alter',
    'alter',
    'carryOut',
    'carryOut',
    'carryOut',
    'create',
    'alter',
    'release',
    'stop',
    'delete',
    'observe',
    'observe',
    'label',
  ),
  pick: fc.nat(9),
  gib: fc.constantFrom(2, 4, 6, 8, 12),
  diskGiB: fc.constantFrom(10, 20, 40),
  flag: fc.boolean(),
});
const steps = fc.array(step, { minLength: 30, maxLength: 50 });
const throughJson = (value) => JSON.parse(JSON.stringify(value));

it('resizes, starts and deletes never overbook, and the ledger can be rebuilt at any point', async () => {
  const seen = new Set();
  await check({ steps, cut: fc.nat(29) }, 40, async (given) => {
    const platform = new Platform();
    const { c, log } = platform;
    let saved = { checkpoint: undefined, at: 0 };
    for (const [at, one] of given.steps.entries()) {
      await platform[one.method](one);
      for (const id of NODE_IDS) {
        const taken = platform.worstCase(({ nodeId, gib, running }) =>
          nodeId === id && running ? gib : 0,
        );
        expect(taken).toBeLessThanOrEqual(NODE_GIB);
      }
      expect(platform.worstCase(({ diskGiB }) => diskGiB)).toBeLessThanOrEqual(STORAGE_GIB);

      if (at === given.cut)
        saved = { checkpoint: throughJson(c.state.ledger.checkpoint()), at: log.length };
      const ledger = new Ledger(saved.checkpoint);
      for (const event of throughJson(log.slice(saved.at))) ledger.apply(event);
      const rebuilt = new ClusterState(
        new SnapshotIndex(c.state.reported.snapshot),
        c.state.observedAt,
        ledger,
      );
      deepStrictEqual(throughJson(ledger.checkpoint()), throughJson(c.state.ledger.checkpoint()));
      deepStrictEqual(figuresOf(rebuilt), figuresOf(c.state));
    }

    // Left alone, every hold ends, and only what exists is remembered.
    for (let round = 0; round < 16; round++) platform.observe({ flag: true });
    expect([...c.state.ledger.reservations.keys()]).toEqual([]);
    expect(new Set(c.state.ledger.remembered.keys())).toEqual(new Set(platform.real.keys()));
    for (const kind of platform.seen) seen.add(kind);
  });
  expect(seen).toEqual(new Set(['moved', 'refused', 'resized', 'started']));
});
