import type { Decision as FullDecision, DecisionFilter, Selected } from '@berth/client';
import { useInfiniteQuery } from '@tanstack/react-query';
import { ALL, every, useRead } from './queries';
import { berth } from './session';

const ACTION = { ...ALL, history: ALL } as const;

export const DECISION = {
  ...ALL,
  __typename: true,
  rejections: ALL,
  failedStrategy: ALL,
  on_PlaceDecision: {
    nearestMiss: ALL,
    otherClusters: ALL,
    placements: { ...ALL, disks: ALL, reservation: ALL, candidates: { ...ALL, terms: ALL } },
  },
  on_MigrationDecision: {
    state: true,
    objective: true,
    objectiveValue: ALL,
    peak: { before: ALL, after: ALL, lowerBound: true },
    before: ALL,
    after: ALL,
    nodes: ALL,
    migrations: ACTION,
    stranded: ALL,
  },
  on_MaintenanceDecision: {
    services: { ...ACTION, staying: ALL },
    levelling: ACTION,
    migrations: ACTION,
    blockers: ALL,
    expectedMoves: true,
    expectedMemoryGiB: true,
    expectedDiskGiB: true,
    before: ALL,
    after: ALL,
  },
  on_StorageDecision: { diskMoves: ACTION, copiedGiB: true, storages: ALL, stranded: ALL },
  on_ScaleInDecision: {
    requireFit: true,
    migrations: ACTION,
    removals: { ...ACTION, homes: ALL },
    unchecked: ALL,
  },
  on_ConsolidationDecision: {
    saving: true,
    costBefore: true,
    costAfter: true,
    unit: true,
    disturbed: true,
    unpriced: ALL,
    orders: ACTION,
    migrations: ACTION,
    removals: { ...ACTION, homes: ALL },
    unchecked: ALL,
  },
  on_ScaleOutDecision: {
    orders: ACTION,
    cost: true,
    flavors: ALL,
    setAside: ALL,
    unhoused: ALL,
    unchecked: ALL,
  },
} as const;

const ORDER_ROW = { status: true, fallbackId: true, followingUp: true, shortfall: true } as const;

export const DECISION_ROW = {
  id: true,
  kind: true,
  clusterId: true,
  createdAt: true,
  actor: true,
  tenant: true,
  strategy: true,
  outcome: true,
  summary: true,
  parentId: true,
  on_MigrationDecision: { state: true, migrations: { status: true } },
  on_MaintenanceDecision: {
    services: { status: true },
    levelling: { status: true, failure: true },
    migrations: { status: true },
  },
  on_StorageDecision: { diskMoves: { status: true } },
  on_ScaleInDecision: { migrations: { status: true }, removals: { status: true } },
  on_ScaleOutDecision: { orders: ORDER_ROW },
  on_ConsolidationDecision: {
    orders: ORDER_ROW,
    migrations: { status: true },
    removals: { status: true },
  },
} as const;

export type Decision = Selected<FullDecision, typeof DECISION>;
export type DecisionRow = Selected<FullDecision, typeof DECISION_ROW>;
type Of<Name> = Extract<Decision, { __typename: Name }>;
export type PlaceDecision = Of<'PlaceDecision'>;
export type MigrationPlan = Of<'MigrationDecision'>;
export type StoragePlan = Of<'StorageDecision'>;
export type MaintenancePlan = Of<'MaintenanceDecision'>;
export type ScaleInPlan = Of<'ScaleInDecision'>;
export type ScaleOutPlan = Of<'ScaleOutDecision'>;
export type ConsolidationPlan = Of<'ConsolidationDecision'>;
export type Plan =
  MigrationPlan | MaintenancePlan | StoragePlan | ScaleInPlan | ScaleOutPlan | ConsolidationPlan;
export type Action =
  | (
      | MigrationPlan['migrations']
      | StoragePlan['diskMoves']
      | ScaleInPlan['removals']
      | ScaleOutPlan['orders']
      | MaintenancePlan['services']
    )[number]
  | NonNullable<MaintenancePlan['levelling']>;

export function actionsOf(decision: Decision): Action[];
export function actionsOf(decision: DecisionRow): Pick<Action, 'status'>[];
export function actionsOf(decision: DecisionRow): Pick<Action, 'status'>[] {
  if ('services' in decision)
    return [...decision.services, ...(decision.levelling ? [decision.levelling] : [])];
  if ('removals' in decision)
    return [
      ...('orders' in decision ? decision.orders : []),
      ...decision.migrations,
      ...decision.removals,
    ];
  if ('migrations' in decision) return decision.migrations;
  if ('diskMoves' in decision) return decision.diskMoves;
  return 'orders' in decision ? decision.orders : [];
}

/** With the moves that a maintenance has planned so far, each before the step that it is for. */
export function stepsOf(decision: Decision): Action[] {
  const moves = 'services' in decision ? decision.migrations : [];
  return actionsOf(decision).flatMap((action): Action[] =>
    'planIds' in action
      ? [...moves.filter(({ decisionId }) => action.planIds.includes(decisionId)), action]
      : [action],
  );
}

export const isUnderWay = ({ status }: Pick<Action, 'status'>) =>
  status === 'QUEUED' || status === 'RUNNING' || status === 'AWAITING_CLIENT';

const isAtWork = (action: Action) =>
  isUnderWay(action) || ('followingUp' in action && action.followingUp);

/** Reading a plan costs by its steps, so a long one is read less often. */
function intervalFor(decision: Decision | null | undefined): number {
  const steps = decision ? stepsOf(decision) : [];
  return Math.max(steps.some(isAtWork) ? 1500 : 5000, 5 * steps.length);
}

export function useDecision(id: string) {
  return useRead({ decision: { __args: { id }, ...DECISION } }, { everyMs: intervalFor });
}

export function useDecisions(filter: DecisionFilter, first: number) {
  return useInfiniteQuery({
    queryKey: ['decisions', filter, first],
    initialPageParam: null as string | null,
    queryFn: async ({ pageParam: after, signal }) => {
      const __args = { filter, first, after };
      const decisions = { __args, nodes: DECISION_ROW, pageInfo: ALL };
      return (await berth().query({ decisions }, { signal })).decisions;
    },
    getNextPageParam: ({ pageInfo }) => (pageInfo.hasNextPage ? pageInfo.endCursor : null),
    select: ({ pages }): DecisionRow[] => pages.flatMap(({ nodes }) => nodes),
    // Rows do not shift under someone who has paged back.
    refetchInterval: (query) => every((query.state.data?.pages.length ?? 0) < 2 && 5000)(query),
  });
}
