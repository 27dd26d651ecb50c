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
    objective: true,
    objectiveValue: ALL,
    peak: { before: ALL, after: ALL, lowerBound: true },
    before: ALL,
    after: ALL,
    nodes: ALL,
    migrations: ACTION,
    stranded: ALL,
  },
  on_MaintenanceDecision: { services: ACTION, levelling: ACTION, blockers: ALL },
  on_StorageDecision: { diskMoves: ACTION, copiedGiB: true, stranded: ALL },
  on_ScaleInDecision: {
    requireFit: true,
    migrations: ACTION,
    removals: { ...ACTION, homes: ALL },
    unchecked: ALL,
  },
  on_ConsolidationDecision: {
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
  on_MigrationDecision: { migrations: { status: true } },
  on_MaintenanceDecision: { services: { status: true }, levelling: { status: true } },
  on_StorageDecision: { diskMoves: { status: true } },
  on_ScaleInDecision: { migrations: { status: true }, removals: { status: true } },
  on_ScaleOutDecision: { orders: { status: true, fallbackId: true } },
  on_ConsolidationDecision: {
    orders: { status: true, fallbackId: true },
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

export const isUnderWay = ({ status }: Pick<Action, 'status'>) =>
  status === 'QUEUED' || status === 'RUNNING' || status === 'AWAITING_CLIENT';

const isAtWork = (action: Action) =>
  isUnderWay(action) || ('followingUp' in action && action.followingUp);

export function useDecision(id: string) {
  return useRead(
    { decision: { __args: { id }, ...DECISION } },
    { everyMs: (decision) => (decision && actionsOf(decision).some(isAtWork) ? 1500 : 10_000) },
  );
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
