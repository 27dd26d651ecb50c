import { TIE_TOLERANCE } from '@berth/sdk';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { Scores } from '../src/questions/place/scores.js';

/** By the definition: all within the tolerance of the best, lowest position first, and so on down. */
function plainOrder(scores) {
  const order = [];
  let left = [...scores.keys()];
  while (left.length > 0) {
    const floor = Math.max(...left.map((at) => scores[at])) - TIE_TOLERANCE;
    order.push(...left.filter((at) => scores[at] >= floor));
    left = left.filter((at) => scores[at] < floor);
  }
  return order;
}

it('ranks by the definition, however the near ties chain', () => {
  const nearlyTied = fc
    .tuple(fc.integer({ min: 0, max: 8 }), fc.integer({ min: 0, max: 9 }))
    .map(([tenths, hairs]) => tenths / 10 + hairs * 0.4 * TIE_TOLERANCE);
  fc.assert(
    fc.property(fc.array(nearlyTied, { maxLength: 60, size: 'max' }), (given) => {
      const scores = new Scores(Int32Array.from(given.keys()), Float64Array.from(given), [], {
        nodeId: String,
        nodeName: String,
      });
      const order = plainOrder(given);
      expect(scores.top(3).map(({ nodeId }) => Number(nodeId))).toEqual(order.slice(0, 3));
      expect([...scores.bestFirst()]).toEqual(order);
    }),
    { seed: 1, numRuns: 300 },
  );
});
