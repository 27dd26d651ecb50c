import { expect, test } from 'vitest';
import { narrate } from '../src/features/audit/narrate.js';

test('a taint is told as it is written elsewhere, with or without a value', () => {
  const taints = [
    { key: 'gpu', value: 'a100', effect: 'NoSchedule' },
    { key: 'spot', value: '', effect: 'NoSchedule' },
  ];
  expect(narrate({ type: 'node.configured', nodeId: 'a', labels: {}, taints }, {})).toBe(
    'a was given the taint gpu=a100:NoSchedule, the taint spot:NoSchedule.',
  );
});
