// What the runner of a maintenance's step has seen, and what it can be told to do next.
import type { NodeRecovery, PowerOrder } from '@berth/sdk';
import { hasEnded } from '../ledger/action.js';
import type { LedgerEvent } from '../ledger/ledger.js';
import type { MaintenanceStep, Service, ServiceStage } from '../ledger/maintenance.js';
import type { Context } from '../state/context.js';

export interface Sight {
  /** The client says what the cluster is like, so its last inventory stands for the present. */
  readonly isPushed: boolean;
  /** The connector can shut workloads down and start them. */
  readonly hasPower: boolean;
  /** Why the backend could not be read just now. */
  readonly unread?: string;
  readonly recovery?: NodeRecovery;
}

export type StepWork =
  | { readonly do: 'wait'; readonly reason: string }
  | { readonly do: 'record'; readonly events: readonly LedgerEvent[] }
  /** The backend has the last word on these events, which begin to take work or the node down. */
  | { readonly do: 'confirm'; readonly events: readonly LedgerEvent[] }
  /** `request` is for a child decision. */
  | { readonly do: 'plan'; readonly kind: 'EVACUATE' | 'REBALANCE'; readonly request: object }
  | { readonly do: 'power'; readonly orders: readonly PowerOrder[]; readonly reason: string };

export const waiting = (reason: string): StepWork => ({ do: 'wait', reason });
export const recording = (events: readonly LedgerEvent[]): StepWork => ({ do: 'record', events });

/** How long workloads get to shut down, or to start. */
export const POWER_SECONDS = 300;

export const isPowerOverdue = ({ now }: Context, { stagedAt }: Service) =>
  now > stagedAt! + POWER_SECONDS * 1000;

export function staged(
  { now }: Context,
  { id: actionId }: Service,
  stage: ServiceStage,
  stoppedIds?: readonly string[],
): LedgerEvent {
  return {
    type: 'service.staged',
    actionId,
    stage,
    stagedAt: now,
    ...(stoppedIds && { stoppedIds }),
  };
}

export function powerOrders(
  { state: { index } }: Context,
  workloadIds: readonly string[],
  state: PowerOrder['state'],
): PowerOrder[] {
  return workloadIds.map((workloadId) => {
    const { kind, nodeId } = index.shownAs(workloadId)!;
    return { workloadId, kind, nodeId, state };
  });
}

export function hasOpenMoves({ state }: Context, { planIds }: MaintenanceStep): boolean {
  return [...state.ledger.moves.values()].some(
    ({ decisionId, status }) => planIds.includes(decisionId) && !hasEnded(status),
  );
}
