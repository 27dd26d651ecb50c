import { expect, onTestFinished, test, vi } from 'vitest';
import { paced } from '../src/platform/paced.js';

test('a long batch breathes between its steps, and a short one does not', async () => {
  vi.useFakeTimers({ toFake: ['performance'] });
  onTestFinished(() => void vi.useRealTimers());
  const steps = [];
  const ask = async () => {
    vi.advanceTimersByTime(30);
    steps.push('ask');
  };
  const { runner } = paced(
    { runner: { ask, filter: ask, measure: ask, objective: ask } },
    async () => steps.push('breathe'),
  );
  for (let step = 0; step < 5; step++) await runner.ask();
  expect(steps.join(' ')).toBe('ask ask breathe ask ask breathe ask');
});
