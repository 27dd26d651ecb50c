// How a plan really stands. Its outcome says only what was planned.
import type { ActionStatus, Outcome } from '@berth/client';
import { actionsOf, isUnderWay, type DecisionRow } from '../api/decisions';
import type { Evacuation } from '../api/plan-context';

export type Ending =
  | 'SUCCEEDED'
  | 'SUCCEEDED_BY_FALLBACK'
  | 'STEPS_SUCCEEDED'
  | 'FELL_BACK'
  | 'PARTLY_DONE'
  | 'NODE_NOT_EMPTY'
  | 'PARTLY_FAILED'
  | 'FAILED'
  | 'HALTED'
  | 'PARTLY_CANCELLED'
  | 'CANCELLED';

/** A plan with nothing to execute stands as its outcome. */
export type Standing = Ending | 'NOT_EXECUTED' | 'UNDER_WAY' | 'AWAITING_CLIENT' | Outcome;

export interface Aftermath {
  /** Every plan that its shortfalls led to. Left out, they have not been read. */
  readonly fallbacks?: readonly DecisionRow[] | undefined;
  readonly evacuation?: Evacuation | null | undefined;
}

const ordersOf = (plan: DecisionRow) => ('orders' in plan ? plan.orders : []);
const hasFallback = (step: object) => 'fallbackId' in step && step.fallbackId !== null;
const isShort = ({ outcome }: DecisionRow) => outcome !== 'DECIDED' && outcome !== 'NOTHING_TO_DO';

export const isGoingOn = (standing: Standing) =>
  standing === 'UNDER_WAY' || standing === 'AWAITING_CLIENT';

/** A maintenance plans an evacuation for each node, and a rebalance at the end. */
export const isPartOfMaintenance = ({ kind, parentId }: DecisionRow) =>
  !!parentId && kind !== 'SCALE_OUT';

/** An evacuation with no moves still cordons its nodes, unless a maintenance sees to that. */
export const hasEffect = (plan: DecisionRow) =>
  actionsOf(plan).length > 0 ||
  (plan.kind === 'EVACUATE' && plan.outcome !== 'STRATEGY_FAILED' && !isPartOfMaintenance(plan));

/** A node that has been put back to work is meant to have workloads again. */
const isNotEmpty = (evacuation: Aftermath['evacuation']) =>
  evacuation?.nodes.some(
    ({ status, workloads }) => status !== 'READY' && workloads.some(({ code }) => code !== 'MOVED'),
  );

function endingOf(plan: DecisionRow, { fallbacks, evacuation }: Aftermath): Ending {
  const plans = [plan, ...(fallbacks ?? [])];
  const steps = plans.flatMap((one) => actionsOf(one));
  // An order that has fallen back is judged by its fallback.
  const some = (status: ActionStatus) =>
    steps.some((step) => step.status === status && (status === 'SUCCEEDED' || !hasFallback(step)));

  if (
    'levelling' in plan &&
    (some('FAILED') || plan.levelling?.failure?.startsWith('The plan halted'))
  )
    return 'HALTED';
  if (some('FAILED')) return some('SUCCEEDED') ? 'PARTLY_FAILED' : 'FAILED';
  if (some('CANCELLED')) return some('SUCCEEDED') ? 'PARTLY_CANCELLED' : 'CANCELLED';
  if (isNotEmpty(evacuation)) return 'NODE_NOT_EMPTY';
  const fellBack = steps.some(hasFallback);
  if (fellBack && !fallbacks) return 'FELL_BACK';
  const lacksNodes = plans.flatMap(ordersOf).some((one) => one.shortfall > 0 && !hasFallback(one));
  if (lacksNodes || (plans.some(isShort) && !evacuation?.empty))
    return fellBack && !some('SUCCEEDED') ? 'FAILED' : 'PARTLY_DONE';
  // Only a snapshot can say that an evacuation has done its job.
  const isSeen = evacuation?.nodes.every(
    ({ status, workloads }) => status === 'READY' || !workloads.length,
  );
  if (plan.kind === 'EVACUATE' && !isSeen) return 'STEPS_SUCCEEDED';
  return fellBack ? 'SUCCEEDED_BY_FALLBACK' : 'SUCCEEDED';
}

export function standingOf(plan: DecisionRow, aftermath: Aftermath = {}): Standing {
  if (!hasEffect(plan)) return plan.outcome;
  const own = actionsOf(plan);
  if (own.length === 0 && 'state' in plan && plan.state !== 'EXECUTED')
    return plan.state === 'OPEN' ? 'NOT_EXECUTED' : 'CANCELLED';
  if (own.some(({ status }) => status === 'PLANNED')) return 'NOT_EXECUTED';

  const plans = [plan, ...(aftermath.fallbacks ?? [])];
  const steps = [
    ...plans.flatMap((one) => actionsOf(one)),
    ...('services' in plan ? plan.migrations : []),
  ];
  if (steps.some(({ status }) => status === 'AWAITING_CLIENT')) return 'AWAITING_CLIENT';
  if (steps.some(isUnderWay) || plans.flatMap(ordersOf).some(({ followingUp }) => followingUp))
    return 'UNDER_WAY';
  return endingOf(plan, aftermath);
}
