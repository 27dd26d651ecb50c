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

test('a scale call never shrinks a pool, and never adds twice', async () => {
  const seen = { sent: 0, sentAgain: 0, heldBack: 0 };
  const property = fc.asyncProperty(
    scenario,
    async ({ count, stock, onOrder, events, ...rest }) => {
      const { server, order } = await setUp([webPool({}, { stock })], rest);
      server.resize('web', 'default', onOrder);
      const prepared = await order({ count }).catch((error) => error);
      if (prepared instanceof Error) return void expect(prepared.message).toContain('the size');

      // Without the groups' targets, only the pool's can show an order.
      const seesGroups = !rest.omit.some((key) => /^(desired|scaleGroup)/.test(key));
      const watched = seesGroups ? ['big'] : ['big', 'default'];
      const target = () => watched.reduce((sum, name) => sum + server.group('web', name).target, 0);
      const ceiling = target() + count;
      let wasLowered = false;

      for (const { send: outcome, resize: group, by } of events) {
        const [before, calls] = [target(), server.scaleCalls.length];
        if (group) server.resize('web', group, by);
        else if (!outcome) server.step();
        else {
          if (outcome !== 'answered') server.fail({ call: 'scale', outcome });
          const answer = await prepared.send().catch(() => 'thrown');
          server.clearFaults();
          expect(target()).toBeLessThanOrEqual(Math.max(before, ceiling));
          if (answer?.refused) seen.heldBack++;
          if (calls > 0) seen.sentAgain++;
        }
        wasLowered ||= target() < before;
      }

      for (const call of server.scaleCalls) {
        expect(call).toMatchObject({ group: 'big', added: count, deletedNodes: 0 });
      }
      // An order that was undone without a trace is rightly sent again.
      if (!wasLowered) expect(server.scaleCalls.length).toBeLessThanOrEqual(1);
      seen.sent += server.scaleCalls.length;
    },
  );
  await fc.assert(property, { seed: 20260101, numRuns: 120 });
  for (const times of Object.values(seen)) expect(times).toBeGreaterThan(20);
});
