// All that differs between the kinds of plan, up to their execution.
import {
  evacuate,
  evacuateInputSchema,
  rebalance,
  rebalanceInputSchema,
  scaleIn,
  scaleInInputSchema,
  scaleOut,
  scaleOutInputSchema,
  verifyOrders,
  verifyPlan,
  verifyRemovals,
  whyNotHouse,
  whyNotMigrate,
  whyNotRemove,
  type NodeVerdict,
  type Plugins,
  type Policy,
  type Context,
  type Selection,
} from '@berth/engine';
import { parseInput, type Question, type z } from '@berth/sdk';
import type { DecisionRecord, Plan } from '../../store/decision-record.js';
import type { Subjects } from '../../store/repositories/subjects.js';

interface PlanInput {
  readonly clusterId: string;
  readonly strategy?: Selection;
  readonly idempotencyKey?: string;
}

export const KINDS: Record<Plan['kind'], { question: Question; schema: z.ZodType<PlanInput> }> = {
  REBALANCE: { question: 'migrate', schema: rebalanceInputSchema },
  EVACUATE: { question: 'migrate', schema: evacuateInputSchema },
  SCALE_IN: { question: 'scaleIn', schema: scaleInInputSchema },
  SCALE_OUT: { question: 'scaleOut', schema: scaleOutInputSchema },
};

const SECTIONS = {
  PLACE: 'place',
  REBALANCE: 'rebalance',
  EVACUATE: 'rebalance',
  SCALE_IN: 'scaleIn',
  SCALE_OUT: 'scaleOut',
} as const;

/** `triggered` is false for a rebalance that found the cluster even enough. */
export async function makePlan(
  kind: Plan['kind'],
  context: Context,
  plugins: Plugins,
  request: unknown,
): Promise<Plan & { triggered?: boolean }> {
  switch (kind) {
    case 'REBALANCE':
      return {
        kind,
        ...(await rebalance(context, plugins, parseInput(rebalanceInputSchema, request))),
      };
    case 'EVACUATE':
      return {
        kind,
        answer: await evacuate(context, plugins, parseInput(evacuateInputSchema, request).nodeIds),
      };
    case 'SCALE_IN':
      return {
        kind,
        answer: await scaleIn(context, plugins, parseInput(scaleInInputSchema, request)),
      };
    case 'SCALE_OUT':
      return {
        kind,
        answer: await scaleOut(context, plugins, parseInput(scaleOutInputSchema, request)),
      };
  }
}

/** Whether every action of a plan could still be carried out. */
export async function stillHolds(
  { kind, answer }: Plan,
  context: Context,
  plugins: Plugins,
  request: unknown,
): Promise<boolean> {
  const verdicts = await (kind === 'SCALE_IN'
    ? verifyRemovals(context, plugins, answer)
    : kind === 'SCALE_OUT'
      ? verifyOrders(context, plugins, parseInput(scaleOutInputSchema, request), answer.orders)
      : verifyPlan(context, plugins, answer.migrations));
  return verdicts.every((verdict) => !('reason' in verdict));
}

export async function verdictsOn(
  { kind, answer }: Plan,
  context: Context,
  plugins: Plugins,
  request: unknown,
  node: number,
  workload?: string,
): Promise<NodeVerdict[]> {
  if (kind === 'SCALE_IN')
    return [
      await whyNotRemove(context, plugins, parseInput(scaleInInputSchema, request), answer, node),
    ];
  if (kind === 'SCALE_OUT')
    return whyNotHouse(context, plugins, parseInput(scaleOutInputSchema, request), node, workload);
  const evacuated = kind === 'EVACUATE' ? parseInput(evacuateInputSchema, request).nodeIds : [];
  const { usage = context.policy.rebalance.usage } =
    kind === 'REBALANCE' ? parseInput(rebalanceInputSchema, request) : {};
  return whyNotMigrate(context, plugins, { answer, usage, evacuated, node, workload });
}

export function subjectsOf({ kind, answer }: Plan, request: unknown): Subjects {
  if (kind === 'SCALE_IN') {
    return {
      node: answer.removals.map(({ nodeId }) => nodeId),
      pool: answer.removals.flatMap(({ poolId }) => poolId ?? []),
      workload: answer.removals.flatMap(({ homes }) => homes.map(({ workloadId }) => workloadId)),
    };
  }
  if (kind === 'SCALE_OUT') {
    return {
      pool: answer.orders.map(({ poolId }) => poolId),
      workload: [
        ...answer.orders.flatMap(({ packing }) => packing.flat()),
        ...answer.unhoused.map(({ workload }) => workload),
      ],
    };
  }
  const { migrations, stranded } = answer;
  return {
    workload: [
      ...migrations.flatMap(({ workloadId, workloadName }) => [workloadId, workloadName]),
      ...stranded.map(({ workloadId }) => workloadId),
    ],
    node: [
      ...(kind === 'EVACUATE' ? parseInput(evacuateInputSchema, request).nodeIds : []),
      ...migrations.flatMap(({ fromNodeId, toNodeId }) => [fromNodeId, toNodeId]),
    ],
  };
}

/** The strategy that gave a decision, with its options as they were written. */
export function selectionOf(
  {
    kind,
    strategy,
    failedStrategy,
    request,
  }: Pick<DecisionRecord, 'kind' | 'strategy' | 'failedStrategy' | 'request'>,
  policy: Policy,
): Selection {
  const { name } = strategy;
  if (!failedStrategy)
    return { name, options: (request as { strategy?: Selection | null }).strategy?.options };
  const { fallback } = policy[SECTIONS[kind]];
  return { name, options: (fallback?.name === name ? fallback.options : undefined) ?? {} };
}
