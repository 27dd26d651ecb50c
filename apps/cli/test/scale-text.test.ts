import { afterEach, expect, test } from 'vitest';
import { clientsTurn } from '../src/actions/next-steps.js';
import { changesSince } from '../src/actions/progress.js';
import { conclude } from '../src/plan/conclude.js';
import { formatScaleIn } from '../src/plan/scale-in-report.js';

afterEach(() => void (process.exitCode = undefined));

const order = (status, more = {}) => ({ packing: [], status, fallbackId: null, ...more });
const scaleOut = (outcome, orders, fallbacks = []) => ({
  kind: 'SCALE_OUT',
  outcome,
  orders,
  fallbacks,
});
const fallingBackTo = (outcome, ...orders) =>
  scaleOut('DECIDED', [order('FAILED', { fallbackId: 'd2' })], [scaleOut(outcome, orders)]);

test.each([
  ['a fallback that succeeds', fallingBackTo('DECIDED', order('SUCCEEDED')), undefined],
  ['a fallback that is no longer needed', fallingBackTo('NOTHING_TO_DO'), undefined],
  ['a fallback with no flavor left', fallingBackTo('NO_FIT'), 2],
  ['a fallback that fails for good', fallingBackTo('DECIDED', order('FAILED')), 1],
  ['a failure with no fallback', scaleOut('DECIDED', [order('FAILED')]), 1],
  ['a cooldown', scaleOut('COOLING_DOWN', []), 2],
])('the exit code of %s', (_, plan, code) => {
  conclude(plan, {});
  expect(process.exitCode).toBe(code);
});

test("a backend's text can neither drive the terminal nor add a line", () => {
  const text = 'x\u001b[2J\nforged';
  const removal = {
    id: 'r1',
    nodeId: 'a',
    poolId: text,
    nodeName: text,
    rationale: text,
    homes: [{ workloadId: text, nodeId: 'b' }],
    after: [],
    status: 'AWAITING_CLIENT',
    waitingFor: text,
    followUp: text,
    history: [{ status: 'AWAITING_CLIENT', at: '2026-03-01T12:00:00.000Z', reason: text }],
  };
  const plan = {
    id: 'd1',
    kind: 'SCALE_IN',
    summary: text,
    migrations: [],
    removals: [removal],
    rejections: [{ code: 'PROTECTED', count: 1, message: text }],
    unchecked: [{ constraint: text, count: 1, exampleIds: [text] }],
  };
  for (const printed of [
    formatScaleIn(plan),
    clientsTurn(plan),
    ...changesSince(undefined, plan),
  ]) {
    expect(printed).toContain('x forged');
    expect(printed).not.toContain('\u001b');
    expect(printed).not.toMatch(/^forged/m);
  }
});
