// A maintenance takes nodes one at a time. Its steps plan their moves when their turn comes, in child decisions.
import type { NamedNode, NamedWorkload } from '../text/names.js';
import { evolveAction, type About, type CommonEvent, type LiveAction } from './action.js';

/** How far the nodes' loads lie from the cluster's, in shares of a node. */
export interface Unevenness {
  readonly deviation: number;
  readonly above: number;
  readonly below: number;
}

export interface Level {
  readonly cpu: Unevenness;
  readonly memory: Unevenness;
}

/** What a maintenance was asked, with ids in place of names. */
export interface MaintenanceTerms {
  /** All that it is meant to service, with those that are blocked or done. */
  readonly nodeIds: readonly string[];
  readonly servicedIds: readonly string[];
  readonly mayStayIds: readonly string[];
  readonly mayShutDownIds: readonly string[];
  /** The workloads that Berth has shut down for it, and has yet to start again. */
  readonly stoppedIds: readonly string[];
  readonly reboot: boolean;
  readonly allowRefill: boolean;
  /** How level the cluster was found. Only a resumed maintenance knows that before it is executed. */
  readonly level?: Level;
}

export interface MaintenanceEnd {
  readonly status: 'SUCCEEDED' | 'HALTED' | 'CANCELLED';
  readonly reason: string | null;
  readonly at: number;
}

/** The cluster's latest. It is kept after its end, so that it can be resumed. */
export interface Maintenance extends MaintenanceTerms {
  readonly decisionId: string;
  readonly level: Level;
  /** The child decisions of all its steps. */
  readonly planIds: readonly string[];
  /** When one of its moves last ended. */
  readonly movedAt?: number;
  readonly end?: MaintenanceEnd;
}

/** A move that did not succeed. */
export interface Setback {
  readonly workloadId: string;
  readonly toNodeId: string;
  readonly planId: string;
  readonly reason: string | null;
}

interface Planning extends LiveAction {
  readonly planIds: readonly string[];
  readonly setbacks: readonly Setback[];
}

/** A workload that cannot move, and that the operator has named. */
export interface Staying extends NamedWorkload {
  readonly shutDown: boolean;
}

/** `stopping` and `starting` are stored before their calls. */
export type ServiceStage = 'emptying' | 'stopping' | 'offered' | 'starting';

/** What the last evacuation of a node found. */
export interface Emptying {
  readonly staying: readonly Staying[];
  /** The fewest workloads that had to leave, and how many evacuations have been planned since. */
  readonly fewestLeft: number;
  readonly tries: number;
  /** Given when it found no room, and is to be planned once more. */
  readonly retryAt?: number;
}

export interface Service extends Planning, NamedNode {
  readonly kind: 'NODE_SERVICE';
  /** The backend had it cordoned already, and so may have afterwards. */
  readonly wasCordoned: boolean;
  readonly reboot: boolean;
  /** Absent while Berth has not touched the node. */
  readonly stage?: ServiceStage;
  readonly stagedAt?: number;
  readonly emptying?: Emptying;
  /** The workloads that Berth has shut down, and has to start again. */
  readonly stoppedIds: readonly string[];
  /** When it was first handed over. From then on, the client may be at work on it. */
  readonly offeredAt?: number;
  readonly claimKey?: string;
  /** A snapshot has shown it offline since it was handed over. */
  readonly wentDown?: boolean;
}

export interface LevellingStep extends Planning {
  readonly kind: 'LEVELLING';
}

export type MaintenanceStep = Service | LevellingStep;

export type MaintenanceStepEvent =
  | (About<'action.queued'> & { readonly maintenanceStep: MaintenanceStep })
  /** The last of `planIds` is the new child decision. */
  | (About<'action.planned'> & {
      readonly planIds: readonly string[];
      readonly emptying?: Emptying;
    })
  | (About<'service.staged'> & {
      readonly stage: ServiceStage;
      readonly stagedAt: number;
      readonly stoppedIds?: readonly string[];
    })
  | (About<'service.claimed'> & { readonly key: string; readonly claimedBy: string })
  | About<'service.wentDown'>;

export type MaintenanceEvent =
  | ({ readonly type: 'maintenance.began' } & Maintenance)
  | ({ readonly type: 'maintenance.ended'; readonly decisionId: string } & MaintenanceEnd);

/** How the reason of a service's cordon begins, and how it ends once the service is cancelled in the client's hands. */
export const SERVICE_CORDON = 'serviced by decision';
export const UNREPORTED = ', which was cancelled before the service was reported';

export const isServiceCordon = (reason: string | null | undefined) =>
  reason?.startsWith(SERVICE_CORDON) === true;

export const isService = (step: MaintenanceStep): step is Service => step.kind === 'NODE_SERVICE';

/** The step as `event` leaves it in the ledger, or undefined once there is nothing to keep. */
export function evolveStep(
  before: MaintenanceStep,
  event: CommonEvent | Exclude<MaintenanceStepEvent, About<'action.queued'>>,
): MaintenanceStep | undefined {
  const service = before as Service;
  switch (event.type) {
    case 'action.planned': {
      const { planIds, emptying } = event;
      return { ...before, planIds, ...(emptying && { emptying }) };
    }
    case 'service.staged': {
      const { stage, stagedAt, stoppedIds = service.stoppedIds } = event;
      const offer = stage === 'offered' && { offeredAt: service.offeredAt ?? stagedAt };
      return { ...service, stage, stagedAt, stoppedIds, ...offer };
    }
    case 'service.claimed':
      return { ...service, claimKey: event.key };
    case 'service.wentDown':
      return { ...service, wentDown: true };
    case 'action.followedUp':
      return undefined;
    default:
      return evolveAction(before, event);
  }
}

export function evolveMaintenance(
  before: Maintenance | undefined,
  event: MaintenanceEvent,
): Maintenance {
  if (event.type === 'maintenance.began') {
    const { type: _, ...maintenance } = event;
    return maintenance;
  }
  const { status, reason, at } = event;
  return { ...before!, end: { status, reason, at } };
}
