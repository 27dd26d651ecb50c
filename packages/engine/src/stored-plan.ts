// What can be done with a plan that has been stored: verify it, execute it, and ask why not.
import { parseInput } from '@berth/sdk';
import { queueSteps, type Execution } from './actions/queue.js';
import type { LedgerEvent } from './ledger/ledger.js';
import { verifyPlan } from './plan/verify.js';
import type { Plugins } from './plugins/runner.js';
import type { WhyNot } from './questions/question.js';
import { PLANS, type AnswerOf, type PlanKind } from './questions/questions.js';
import type { NodeVerdict } from './questions/verdict.js';
import type { Context } from './state/context.js';

export interface StoredPlan<Asked extends PlanKind = PlanKind> {
  readonly kind: Asked;
  /** As the client sent it. */
  readonly request: unknown;
  readonly answer: AnswerOf<Asked>;
}

async function verify<Asked extends PlanKind>(
  context: Context,
  plugins: Plugins,
  { kind, request, answer }: StoredPlan<Asked>,
) {
  const question = PLANS[kind];
  const terms = question.terms(context, parseInput(question.schema, request), answer);
  return { terms, verdicts: await verifyPlan(context, plugins, answer, terms) };
}

/** Whether every step could still be carried out. */
export async function stillHolds(
  context: Context,
  plugins: Plugins,
  plan: StoredPlan,
): Promise<boolean> {
  const { verdicts } = await verify(context, plugins, plan);
  return verdicts.every((verdict) => !('reason' in verdict));
}

/** Verifies a plan again, and gives the events that queue its steps. `dispatch` starts them from there. */
export async function execute(
  context: Context,
  plugins: Plugins,
  plan: StoredPlan,
  execution: Execution,
): Promise<LedgerEvent[]> {
  const { terms, verdicts } = await verify(context, plugins, plan);
  return queueSteps(context, terms, verdicts, execution);
}

/** The context is the one that the plan was made in. */
export function whyNot<Asked extends PlanKind>(
  context: Context,
  plugins: Plugins,
  { kind, request, answer }: StoredPlan<Asked>,
  about: WhyNot,
): Promise<NodeVerdict[]> {
  const question = PLANS[kind];
  const input = parseInput(question.schema, request);
  return context.state.trying(() => question.whyNot(context, plugins, input, answer, about));
}
