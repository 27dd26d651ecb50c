import { rebalanceWith } from '@berth/testkit';
import { describe, expect, it } from 'vitest';
import cases from '../../../../plugins/strategy-topsis/test/fixtures/scheduler-answers.json' with { type: 'json' };
import { movesOf, NO_LIMITS } from './moves.js';

export function describeKnownAnswers(strategy) {
  const checks = cases.flatMap(({ inventory, checks }, position) =>
    checks
      .filter((check) => check.ask === 'rebalance' && check.strategy.name === strategy.name)
      .map((check) => ({ ...check, inventory, position, options: check.strategy.options })),
  );

  describe("the best move by Proxmox's scheduler", () => {
    it.each(checks)('on inventory $position with $options', async (check) => {
      const { inventory, options } = check;
      const plan = await rebalanceWith(strategy, {
        inventory,
        options,
        policy: NO_LIMITS,
        request: { maxMigrations: 1 },
      });
      expect(movesOf(plan)).toEqual([check.move]);
      expect(plan.before.blended).toBeCloseTo(check.before, 9);
      expect(plan.after.blended).toBeCloseTo(check.after, 9);
    });
  });
}
