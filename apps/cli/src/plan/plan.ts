// The parts of GraphQL's plans that a file and a server can both give.
import type * as Api from '@berth/client';
import type {
  ActionStatus,
  ConsolidationAnswer,
  Levelling,
  MaintenanceAnswer,
  Migration,
  MigrationAnswer,
  NodeOrder,
  NodeRemoval,
  NodeService,
  ObjectiveValue,
  Peak,
  ScaleInAnswer,
  ScaleOutAnswer,
  StorageAnswer,
} from '@berth/engine';
import type { Origin } from '../decide/origin.js';

export interface Progress extends Pick<
  Api.Action,
  'after' | 'status' | 'failure' | 'waitingFor' | 'history'
> {
  /** Null for a file. */
  readonly id: string | null;
}

type FollowUp = 'followingUp' | 'followUp';

export type Move = Omit<Migration, 'after'> & Progress;

export type Removal = Omit<NodeRemoval, 'createIndex' | 'after'> &
  Progress &
  Pick<Api.NodeRemoval, FollowUp | 'stage'>;

export type Order = Omit<NodeOrder, 'after' | 'cost'> &
  Progress &
  Pick<Api.NodeOrder, FollowUp | 'cost' | 'nodeIds' | 'nodeNames' | 'leftover' | 'fallbackId'>;

export type Service = Omit<NodeService, 'after'> &
  Progress &
  Pick<Api.NodeService, FollowUp | 'stage' | 'claimedBy' | 'planIds'>;

export type LastStep = Omit<Levelling, 'after'> & Progress & Pick<Api.Levelling, 'planIds'>;

export type DiskMove = Pick<
  Api.DiskMove,
  | 'workloadId'
  | 'workloadName'
  | 'nodeId'
  | 'nodeName'
  | 'diskId'
  | 'sizeGiB'
  | 'fromStorageId'
  | 'toStorageId'
  | 'rationale'
> &
  Progress;

export type Action = Move | DiskMove | Removal | Order | Service | LastStep;

export type Evacuation = Omit<Api.Evacuation, '__typename'>;

export interface MigrationPlan
  extends Origin, Omit<MigrationAnswer, 'objective' | 'migrations' | 'peak' | 'emptiedIds'> {
  readonly kind: 'REBALANCE' | 'EVACUATE';
  readonly objective: 'BLENDED' | 'PER_RESOURCE';
  readonly objectiveValue: ObjectiveValue;
  readonly peak: (Omit<Peak, 'lowerBound'> & { readonly lowerBound: number | null }) | null;
  readonly migrations: readonly Move[];
  /** Read once an evacuation has been executed and has ended. */
  readonly evacuation?: Evacuation;
}

export interface MaintenancePlan
  extends Origin, Omit<MaintenanceAnswer, 'terms' | 'services' | 'levelling' | 'blockers'> {
  readonly kind: 'MAINTAIN';
  readonly services: readonly Service[];
  readonly levelling: LastStep | null;
  /** Those that have been planned so far. */
  readonly migrations: readonly Move[];
  readonly blockers: readonly Omit<Api.Blocker, '__typename'>[];
}

export interface StoragePlan extends Origin, Omit<StorageAnswer, 'diskMoves' | 'storages'> {
  readonly kind: 'BALANCE_STORAGE';
  readonly diskMoves: readonly DiskMove[];
  readonly storages: readonly Omit<Api.StorageLoad, '__typename'>[];
}

export interface ScaleInPlan
  extends
    Origin,
    Pick<ScaleInAnswer, 'outcome' | 'summary' | 'requireFit' | 'unchecked' | 'rejections'> {
  readonly kind: 'SCALE_IN';
  readonly migrations: readonly Move[];
  readonly removals: readonly Removal[];
}

export interface ScaleOutPlan extends Origin, Omit<ScaleOutAnswer, 'orders' | 'cost'> {
  readonly kind: 'SCALE_OUT';
  readonly cost: number | null;
  readonly orders: readonly Order[];
  /** Every decision that its shortfalls led to, at any depth, each after its parent. They have none of their own. */
  readonly fallbacks?: readonly Stored<ScaleOutPlan>[];
}

export interface ConsolidationPlan
  extends Origin, Omit<ConsolidationAnswer, 'orders' | 'migrations' | 'removals' | 'changes'> {
  readonly kind: 'CONSOLIDATE';
  readonly orders: readonly Order[];
  readonly migrations: readonly Move[];
  readonly removals: readonly Removal[];
}

export type Plan =
  MigrationPlan | MaintenancePlan | StoragePlan | ScaleInPlan | ScaleOutPlan | ConsolidationPlan;

export type Stored<Kind extends Plan> = Kind & { readonly id: string; readonly clusterId: string };
export type StoredPlan = Stored<Plan>;

export const isDiskMove = (action: Action): action is DiskMove => 'diskId' in action;
export const isRemoval = (action: Action): action is Removal => 'homes' in action;
export const isService = (action: Action): action is Service => 'staying' in action;
export const isLevelling = (action: Action): action is LastStep =>
  'planIds' in action && !isService(action);
export const isOrder = (action: Action): action is Order => 'packing' in action;

export function fallbacksOf(plan: Plan): readonly Stored<ScaleOutPlan>[] {
  return (plan.kind === 'SCALE_OUT' && plan.fallbacks) || [];
}

/** A maintenance is judged by these. It tries a move again that has failed. */
export const ownStepsOf = ({ services, levelling }: MaintenancePlan) =>
  levelling ? [...services, levelling] : services;

/** A scale-out's include those of its fallbacks. */
export function actionsOf(plan: Plan): readonly Action[] {
  if (plan.kind === 'SCALE_OUT')
    return [plan, ...fallbacksOf(plan)].flatMap(({ orders }) => orders);
  if (plan.kind === 'MAINTAIN') return [...plan.migrations, ...ownStepsOf(plan)];
  if (plan.kind === 'BALANCE_STORAGE') return plan.diskMoves;
  if (plan.kind === 'CONSOLIDATE') return [...plan.orders, ...plan.migrations, ...plan.removals];
  return plan.kind === 'SCALE_IN' ? [...plan.migrations, ...plan.removals] : plan.migrations;
}

export function hasStatus(plan: Plan, ...statuses: ActionStatus[]): boolean {
  return actionsOf(plan).some(({ status }) => statuses.includes(status));
}

/** Berth still has to fall back, or to put a node back. A purge, or a serviced node's return, waits on the machine, so it does not count. */
export function isFollowingUp(action: Action): boolean {
  if (isRemoval(action) || isService(action))
    return action.followingUp && action.status !== 'SUCCEEDED';
  return isOrder(action) && action.followingUp;
}

export function isUnderWay(plan: Plan): boolean {
  return (
    hasStatus(plan, 'QUEUED', 'RUNNING', 'AWAITING_CLIENT') || actionsOf(plan).some(isFollowingUp)
  );
}

/** Whether its actions show that someone has executed or cancelled it. */
export function wasActedOn(plan: Plan): boolean {
  return actionsOf(plan).some(({ status }) => status !== 'PLANNED');
}

export function fallsShort({ outcome }: Plan): boolean {
  return outcome === 'PARTIAL' || outcome === 'NO_FIT' || outcome === 'COOLING_DOWN';
}

/** Every move may have succeeded, and a workload that came later still be on the node. */
export function leftWorkloads(plan: Plan): boolean {
  return plan.kind === 'EVACUATE' && (plan.evacuation?.remainingCount ?? 0) > 0;
}

/** An evacuation that leaves workloads behind, or a maintenance that skips nodes, must not be taken for a whole one. */
export function needsAllowPartial(plan: Plan): boolean {
  const isPartial = plan.kind === 'MAINTAIN' && plan.outcome === 'PARTIAL';
  return (isPartial || (plan.kind === 'EVACUATE' && fallsShort(plan))) && !wasActedOn(plan);
}

/** An evacuation with no moves still cordons its nodes. */
export function changesAnything(plan: Plan): boolean {
  return plan.kind === 'EVACUATE' || actionsOf(plan).length > 0;
}
