// The engine's answers in the shape that a server gives them.
import type { MigrationAnswer, ScaleInAnswer, ScaleOutAnswer } from '@berth/engine';
import type { Origin } from '../decide/origin.js';
import type { MigrationPlan, Progress, ScaleInPlan, ScaleOutPlan } from './plan.js';

const PLANNED: Progress = {
  id: null,
  status: 'PLANNED',
  failure: null,
  waitingFor: null,
  history: [],
};
const NO_FOLLOW_UP = { followingUp: false, followUp: null };

export function unstoredMigrations(
  origin: Origin,
  kind: MigrationPlan['kind'],
  answer: MigrationAnswer,
): MigrationPlan {
  return {
    ...origin,
    kind,
    ...answer,
    objective: answer.objective === 'blended' ? 'BLENDED' : 'PER_RESOURCE',
    migrations: answer.migrations.map(({ purpose: _purpose, lowers: _lowers, ...shown }) => ({
      ...shown,
      ...PLANNED,
    })),
  };
}

export function unstoredScaleIn(origin: Origin, answer: ScaleInAnswer): ScaleInPlan {
  const untouched = { ...PLANNED, stage: null, ...NO_FOLLOW_UP };
  // An answer also holds what only `execute` needs.
  const { outcome, summary, requireFit, unchecked, rejections } = answer;
  const removals = answer.removals.map(({ nodeId, poolId, labels, homes, rationale }) => ({
    nodeId,
    poolId,
    labels,
    homes,
    rationale,
    ...untouched,
  }));
  return {
    ...origin,
    kind: 'SCALE_IN',
    outcome,
    summary,
    requireFit,
    removals,
    unchecked,
    rejections,
  };
}

export function unstoredScaleOut(origin: Origin, answer: ScaleOutAnswer): ScaleOutPlan {
  const unsent = { ...PLANNED, nodeIds: [], leftover: 0, ...NO_FOLLOW_UP, fallbackId: null };
  const orders = answer.orders.map((order) => ({ ...order, ...unsent }));
  return { ...origin, kind: 'SCALE_OUT', ...answer, orders, fallbacks: [] };
}
