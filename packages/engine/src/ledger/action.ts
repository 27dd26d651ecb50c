// What all kinds of action have in common.

export type EndStatus = 'SUCCEEDED' | 'FAILED' | 'CANCELLED';
export type ActionStatus = 'PLANNED' | 'QUEUED' | 'RUNNING' | 'AWAITING_CLIENT' | EndStatus;

/** A request may still be on its way for this long, so finding no trace of it proves nothing. */
export const IN_TRANSIT_MS = 40_000;

/** Berth leads these itself, whatever the connector can do. */
export type MaintenanceKind = 'NODE_SERVICE' | 'LEVELLING';

export type ActionKind =
  'MIGRATION' | 'DISK_MOVE' | 'NODE_REMOVAL' | 'NODE_ORDER' | MaintenanceKind;

/** Who carries out each kind of action: Berth through the connector, or else the client. */
export type Executors = Readonly<Record<Exclude<ActionKind, MaintenanceKind>, 'berth' | 'client'>>;

/** What Berth still has to do once an action has ended. */
export type FollowUp = 'restore' | 'purge' | 'fallback';

/** An action from `execute` until a snapshot shows how it ended. */
export interface LiveAction {
  readonly id: string;
  readonly decisionId: string;
  /** A schedule started it, so a pause or the end of its window stops it. */
  readonly automatic: boolean;
  /** Its plan is a consolidation. */
  readonly consolidates?: boolean;
  readonly status: Exclude<ActionStatus, 'PLANNED'>;
  readonly endedAt: number | null;
  /** The actions of its plan that it still waits for. A move or a service is taken out when it succeeds. */
  readonly after?: readonly string[];
  /** When Berth stops waiting for it. */
  readonly reportBy?: number;
  /** Why it must not be requested, or requested again: it was cancelled while it ran. */
  readonly withdrawn?: string;
  readonly followUp?: FollowUp;
}

export interface About<Type extends string> {
  readonly type: Type;
  readonly actionId: string;
}

export interface ActionStarted extends About<'action.started'> {
  readonly status: 'RUNNING' | 'AWAITING_CLIENT';
  readonly reportBy?: number;
  readonly reason?: string;
}

export interface ActionEnded extends About<'action.ended'> {
  readonly status: EndStatus;
  readonly reason: string | null;
  readonly endedAt: number;
  /** It has, or may have, changed something that no snapshot has shown yet. */
  readonly staysCharged: boolean;
  /** For a move that failed: how many of its plan's now have. */
  readonly planFailures?: number;
  readonly followUp?: FollowUp;
}

export type CommonEvent =
  | ActionStarted
  | ActionEnded
  | (About<'action.withdrawn'> & { readonly reason: string })
  /** `fallbackId` is the decision that an order's shortfall went to. */
  | (About<'action.followedUp'> & { readonly note: string; readonly fallbackId?: string })
  | About<'action.observed'>;

export function hasEnded(status: ActionStatus): status is EndStatus {
  return status === 'SUCCEEDED' || status === 'FAILED' || status === 'CANCELLED';
}

/** The action as `event` leaves it in the ledger, or undefined once there is nothing to keep. */
export function evolveAction<Action extends LiveAction>(
  before: Action,
  event: CommonEvent,
): Action | undefined {
  switch (event.type) {
    case 'action.started':
      return { ...before, status: event.status, reportBy: event.reportBy };
    case 'action.withdrawn':
      return { ...before, withdrawn: event.reason };
    case 'action.ended': {
      const { status, endedAt, staysCharged, followUp } = event;
      if (followUp) return { ...before, status, endedAt, followUp };
      return staysCharged ? { ...before, status, endedAt } : undefined;
    }
    case 'action.followedUp':
      return { ...before, followUp: undefined };
    case 'action.observed':
      return undefined;
  }
}

/** For an action that has not begun, and so has changed nothing. */
export function cancelAction(
  { now }: { now: number },
  actionId: string,
  reason: string,
): ActionEnded {
  return {
    type: 'action.ended',
    actionId,
    status: 'CANCELLED',
    reason,
    endedAt: now,
    staysCharged: false,
  };
}
