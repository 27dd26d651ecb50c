import { checkStrategy } from '@berth/testkit';
import { expect, test } from 'vitest';
import { planMoves } from '../src/index.js';

// By memory alone, the suite's empty nodes of one size tie.
test('a strategy built on planMoves breaks ties by id, and so conforms', async () => {
  const options = { objective: 'blended', cpuWeight: 0, memoryWeight: 1, costTolerance: 0 };
  const migrate = (view, request) => planMoves(view, request, options);
  const results = await checkStrategy({ name: 'memory', migrate }, { seed: 8, runs: 1 });
  expect(results.filter(({ status }) => status !== 'passed')).toEqual([]);
});
