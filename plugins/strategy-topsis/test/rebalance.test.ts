import { z } from '@berth/sdk';
import { describe, expect, it } from 'vitest';
import { plainTopsis } from '../../../tools/bench/src/plain-search.js';
import { describeBalancing } from '../../../packages/scoring/test/suites/index.js';
import { topsis } from '../src/index.js';

describeBalancing(topsis, plainTopsis);

describe('the weights that measure a plan', () => {
  const stored = (given) => JSON.parse(JSON.stringify(topsis.options.parse(given)));

  it.each([
    [{}, [1, 5], [1, 1]],
    [{ objective: 'per-resource' }, [1, 5], [1, 1]],
    [{ cpuWeight: 1, memoryWeight: 5 }, [1, 5], [1, 5]],
    [{ cpuWeight: 0 }, [0, 5], [0, 5]],
    [{ memoryWeight: 2 }, [1, 2], [1, 2]],
    [{ memoryWeight: 2, measuredBy: 'equal-weights' }, [1, 2], [1, 1]],
  ])('given %j, the criteria weigh %j and the measure %j', (given, criteria, measured) => {
    const options = stored(given);
    const measure = topsis.measure(options);
    expect([options.cpuWeight, options.memoryWeight]).toEqual(criteria);
    expect([measure.cpuWeight, measure.memoryWeight]).toEqual(measured);
    expect(stored(options)).toEqual(options);
  });

  it('may not both be 0', () => {
    expect(() => stored({ cpuWeight: 0, memoryWeight: 0 })).toThrow(/all weights are 0/);
  });

  it('show their defaults in the JSON Schema', () => {
    expect(z.toJSONSchema(topsis.options, { io: 'input' }).properties).toMatchObject({
      cpuWeight: { type: 'number', minimum: 0, default: 1 },
      memoryWeight: { type: 'number', minimum: 0, default: 5 },
      objective: { default: 'blended' },
      costTolerance: { default: 0 },
    });
  });
});
