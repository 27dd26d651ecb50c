import { expect, it } from 'vitest';
import { Ledger, NO_BYTES } from '../src/index.js';
import { ask, forget, sizeOf } from './support/altering.js';
import { node, vm } from './support/builders.js';
import { cluster } from './support/cluster.js';

const labels = Object.fromEntries(
  Array.from({ length: 60 }, (_, at) => [`key-${at}`, 'é'.repeat(200)]),
);

it('large labels are kept whole, and count for as long as the ledger has them', async () => {
  const c = cluster({ nodes: [node('a')] });
  await c.settle('1', { labels }, { tenant: 't' });
  const resize = await ask(c, sizeOf('1', 8));
  const { ledger } = c.state;
  expect(ledger.reservations.get(resize.id).workload.labels).toEqual(labels);
  expect(ledger.holdings.bytes.bulky).toBe(2 * Buffer.byteLength(JSON.stringify(labels)));

  const restored = new Ledger(JSON.parse(JSON.stringify(ledger.checkpoint())));
  expect(restored.remembered.get('1').workload.labels).toEqual(labels);
  expect([restored.holdings.bytes, restored.holdings.of('t')]).toEqual([
    ledger.holdings.bytes,
    ledger.holdings.of('t'),
  ]);
  forget(c, '1');
  expect([ledger.holdings.bytes, ledger.holdings.of('t')]).toEqual([
    NO_BYTES,
    { count: 0, bytes: 0 },
  ]);
});

it('a resource that no node has costs no column for being asked for in no amount', async () => {
  const c = cluster({ nodes: [node('a')] });
  expect(await c.reserve(vm('x', { extra: { none: 0 } }))).not.toBeNull();
  expect(c.state.load.extra('none')).toBeUndefined();
});
