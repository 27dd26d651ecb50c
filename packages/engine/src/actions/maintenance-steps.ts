// Decides what a maintenance's step does next. The API's runner reads the backend, plans and calls for it.
import { hasEnded } from '../ledger/action.js';
import type { LedgerEvent } from '../ledger/ledger.js';
import {
  isService,
  type LevellingStep,
  type MaintenanceStep,
  type Service,
} from '../ledger/maintenance.js';
import type { Plan } from '../plan/steps.js';
import type { Context } from '../state/context.js';
import { sentences } from '../text/format.js';
import { nodeNameIn } from '../text/names.js';
import {
  endStep,
  haltMaintenance,
  maintenanceEnded,
  maintenanceHold,
  windUp,
} from './maintenance.js';
import { afterEvacuation, haltIfStoppedTooLong, nextToEmpty } from './service-emptying.js';
import { giveUpStarting, nextToReturn } from './service-return.js';
import { hasOpenMoves, recording, waiting, type Sight, type StepWork } from './step-work.js';

const MAX_LEVELLINGS = 3;

function finish(context: Context, step: LevellingStep, note: string | null): LedgerEvent[] {
  return [
    ...endStep(context, step, 'SUCCEEDED', note),
    ...maintenanceEnded(context, step.decisionId, 'SUCCEEDED', null),
  ];
}

/** Waiting must not keep the workloads down that Berth has shut down. */
export function waitOrHalt(context: Context, step: MaintenanceStep, reason: string): StepWork {
  const isOpen = isService(step) && !hasEnded(step.status);
  const halt = isOpen ? haltIfStoppedTooLong(context, step, reason) : [];
  return halt.length > 0 ? recording(halt) : waiting(reason);
}

/** What is next, where that needs no fresh snapshot, so that the backend is not read in vain. */
export function nextUnread(context: Context, step: MaintenanceStep): StepWork | undefined {
  if (step.followUp) return undefined;
  const leftovers = windUp(context);
  if (leftovers.length > 0) return recording(leftovers);

  // Once workloads are being shut down for a node, a window that closes does not hold it.
  const isStopping = isService(step) && step.stage === 'stopping';
  const hold = (!isStopping || context.state.ledger.pause) && maintenanceHold(context);
  if (hasOpenMoves(context, step)) return waiting(hold || 'Its moves are under way.');
  if (!isService(step) && step.planIds.length > 0) {
    const failed = step.setbacks.filter(({ planId }) => planId === step.planIds.at(-1));
    if (failed.length === 0) return recording(finish(context, step, null));
    if (step.planIds.length >= MAX_LEVELLINGS) {
      const note = sentences('Some of its moves did not succeed.', failed.at(-1)!.reason);
      return recording(finish(context, step, note));
    }
  }
  return hold ? waitOrHalt(context, step, hold) : undefined;
}

export function nextWork(context: Context, step: MaintenanceStep, sight: Sight): StepWork {
  if (isService(step) && step.followUp) return nextToReturn(context, step, sight);
  const known = nextUnread(context, step);
  if (known) return known;
  if (sight.unread !== undefined) return waitOrHalt(context, step, sight.unread);

  if (isService(step)) {
    const work = nextToEmpty(context, step, sight);
    const checked = 'reason' in work ? waitOrHalt(context, step, work.reason) : work;
    return checked.do === 'record' ? checked : work;
  }
  const { moves, maintenance } = context.state.ledger;
  if ([...moves.values()].some(({ decisionId }) => step.planIds.includes(decisionId)))
    return waiting('No snapshot has shown its moves yet.');
  return { do: 'plan', kind: 'REBALANCE', request: { restore: maintenance!.level } };
}

interface Child extends Plan {
  readonly summary: string;
  readonly stranded: Parameters<typeof afterEvacuation>[4];
}

/** What follows from a step's child decision, and whether that is to be executed. */
export function afterPlan(
  context: Context,
  step: MaintenanceStep,
  sight: Sight,
  planId: string,
  { outcome, summary, stranded, migrations = [] }: Child,
): { events: LedgerEvent[]; executes: boolean } {
  const planIds = [...step.planIds, planId];
  const planned: LedgerEvent = { type: 'action.planned', actionId: step.id, planIds };
  if (outcome === 'STRATEGY_FAILED') {
    const halt = haltMaintenance(context, step, `its moves could not be planned. ${summary}`);
    return { events: [planned, ...halt], executes: false };
  }
  const hasMoves = migrations.length > 0;
  if (!isService(step))
    return {
      events: [planned, ...(hasMoves ? [] : finish(context, step, summary))],
      executes: hasMoves,
    };
  const { events, executes } = afterEvacuation(context, step, sight, planId, stranded);
  return { events, executes: executes && hasMoves };
}

/** The backend has refused to shut a workload down, or to start it. */
export function afterRefusal(context: Context, service: Service, refusal: string): LedgerEvent[] {
  const where = `a workload on ${nodeNameIn(service)} could not be`;
  if (service.stage === 'starting')
    return giveUpStarting(context, service, `${where} started: ${refusal}`);
  return haltMaintenance(context, service, `${where} shut down: ${refusal}`);
}
