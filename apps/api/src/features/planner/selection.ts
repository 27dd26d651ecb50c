import { QUESTIONS, type Plugins, type Policy, type Selection } from '@berth/engine';
import { SECTIONS, type Registry } from '@berth/host';
import type { DecisionRecord } from '../../store/decision-record.js';

type Chosen = Pick<DecisionRecord, 'kind' | 'strategy' | 'failedStrategy' | 'request'>;

/** The strategy that gave a decision, with its options as they were written. */
export function selectionOf(
  { kind, strategy, failedStrategy, request }: Chosen,
  policy: Policy,
): Selection {
  const { name } = strategy;
  const { method } = QUESTIONS[kind];
  if (!failedStrategy || typeof method !== 'string')
    return { name, options: (request as { strategy?: Selection | null }).strategy?.options };
  const { fallback } = policy[SECTIONS[method].section];
  return { name, options: (fallback?.name === name ? fallback.options : undefined) ?? {} };
}

/** The plugins to verify a plan with. Only a removal asks its strategy again, so no other plan needs that to be loaded. */
export function pluginsToVerify(
  registry: Registry,
  plan: Chosen,
  policy: Policy,
  selection = selectionOf(plan, policy),
): Plugins {
  return plan.kind === 'SCALE_IN'
    ? registry.pluginsFor('scaleIn', policy, selection)
    : { ...registry.filteringFor(policy), strategy: plan.strategy };
}
