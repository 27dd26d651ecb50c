import fc from 'fast-check';
import { expect, test } from 'vitest';
import { setUp, webPool } from './support.js';

const COUNTS = ['initialNodeCount', 'currentNode', 'desiredNodeCount', 'scaleGroupStatuses'];

const resize = fc.record({
  resize: fc.constantFrom('default', 'big'),
  by: fc.constantFrom(-2, -1, 1, 2, 5),
});
const send = fc.record({
  send: fc.constantFrom('answered', 'lost-reply', 'lost-reply', 'lost-request', 'throttled'),
});
const event = fc.oneof(
  { arbitrary: send, weight: 3 },
  { arbitrary: resize, weight: 2 },
  fc.constant({ step: true }),
);

const scenario = fc.record({
  count: fc.integer({ min: 1, max: 3 }),
  stock: fc.constantFrom(undefined, undefined, 0, 1),
  /** Nodes on order in the other group, which only a target tells of. */
  onOrder: fc.nat(3),
  keepsTarget: fc.boolean(),
  blocksAfterFailure: fc.boolean(),
  omit: fc.subarray([...COUNTS, 'existingNodeCount', 'conditions'], { maxLength: 3 }),
  events: fc.array(event, { minLength: 3, maxLength: 7 }),
});

/** Plays one order's life, and returns what the server saw. */
async function play({ count, stock, onOrder, events, ...behaviour }) {
  const { server, order } = await setUp([webPool({}, { stock })], behaviour);
  const life = { calls: server.scaleCalls, wasLowered: false, excess: 0, repeats: 0, refusals: 0 };
  server.resize('web', 'default', onOrder);
  const prepared = await order({ count }).catch((error) => {
    if (!error.message.includes('does not state the size')) throw error;
  });
  if (!prepared) return life;

  // Without the groups' targets, only the pool's can show an order.
  const seesGroups = !behaviour.omit.some((key) => /^(desired|scaleGroup)/.test(key));
  const watched = seesGroups ? ['big'] : ['big', 'default'];
  const target = () => watched.reduce((sum, name) => sum + server.group('web', name).target, 0);
  const ceiling = target() + count;

  for (const { send: outcome, resize: group, by } of events) {
    const before = target();
    if (group) server.resize('web', group, by);
    else if (!outcome) server.step();
    else {
      if (life.calls.length > 0) life.repeats++;
      if (outcome !== 'answered') server.fail({ call: 'scale', outcome });
      if (await prepared.send().catch(() => undefined)) life.refusals++;
      server.clearFaults();
      life.excess += Math.max(0, target() - Math.max(before, ceiling));
    }
    life.wasLowered ||= target() < before;
  }
  return life;
}

test('a scale call never shrinks a pool, and never adds twice', async () => {
  const lives = [];
  const property = fc.asyncProperty(scenario, async (input) => {
    const life = await play(input);
    lives.push(life);
    for (const call of life.calls) {
      expect(call).toMatchObject({ group: 'big', added: input.count, deletedNodes: 0 });
    }
    expect(life.excess).toBe(0);
    // An order that was undone without a trace is rightly sent again.
    expect(life.calls.length).toBeLessThanOrEqual(life.wasLowered ? Infinity : 1);
  });
  await fc.assert(property, { seed: 20260101, numRuns: 120 });
  expect(lives.filter((life) => life.repeats > 0).length).toBeGreaterThan(10);
  expect(lives.filter((life) => life.refusals > 0).length).toBeGreaterThan(10);
});
