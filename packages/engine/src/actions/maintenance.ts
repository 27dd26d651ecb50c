// Beginning, holding and ending a maintenance, as events for the ledger.
import { cancelAction, hasEnded, type EndStatus } from '../ledger/action.js';
import type { LedgerEvent } from '../ledger/ledger.js';
import {
  isService,
  isServiceCordon,
  SERVICE_CORDON,
  UNREPORTED,
  type Maintenance,
  type MaintenanceEnd,
  type MaintenanceStep,
  type MaintenanceTerms,
  type Service,
} from '../ledger/maintenance.js';
import { maintenanceUnderWay } from '../plan/downtime.js';
import { isInWindow } from '../policy/windows.js';
import type { Context } from '../state/context.js';
import { levelOf } from '../state/level.js';
import { listed, sentences } from '../text/format.js';
import { namedNode, nodeNameIn } from '../text/names.js';

export const HALTED = 'The plan halted, because';

export function beginMaintenance(
  { state, policy }: Context,
  decisionId: string,
  terms: MaintenanceTerms,
): LedgerEvent {
  const level = terms.level ?? levelOf(state, policy.rebalance.usage);
  return { type: 'maintenance.began', ...terms, decisionId, level, planIds: [] };
}

/** Why a maintenance starts nothing now, if it does not. It goes on by itself afterwards. */
export function maintenanceHold({ state, policy, now }: Context): string | undefined {
  if (state.ledger.pause) return 'Automatic action is paused.';
  return isInWindow(policy.maintenance, now) ? undefined : 'The maintenance window is closed.';
}

export const servicesIn = ({ state }: Context): Service[] =>
  [...state.ledger.maintenanceSteps.values()].filter(isService);

/** A maintenance has the cluster short of a node, or is about to, so its loads are no guide for a schedule. */
export function isMaintaining(context: Context): boolean {
  const hasBegun = ({ status }: MaintenanceStep) => status !== 'QUEUED';
  return (
    maintenanceUnderWay(context) !== undefined &&
    (maintenanceHold(context) === undefined ||
      [...context.state.ledger.maintenanceSteps.values()].some(hasBegun))
  );
}

/** The next step, once the node before it is back. */
export function readyStep(context: Context): MaintenanceStep | undefined {
  const [first] = context.state.ledger.maintenanceSteps.values();
  const isReady = first?.status === 'QUEUED' && maintenanceUnderWay(context) !== undefined;
  return isReady && maintenanceHold(context) === undefined ? first : undefined;
}

/** A cordon that the node has already is left as it is. */
export function cordonFor({ state }: Context, { nodeId, decisionId }: Service): LedgerEvent[] {
  if (state.ledger.cordons.has(nodeId)) return [];
  const reason = `${SERVICE_CORDON} ${decisionId}`;
  return [{ type: 'node.cordoned', ...namedNode(state.index, nodeId), reason }];
}

export const isCordonedForService = ({ state }: Context, nodeId: string) =>
  isServiceCordon(state.ledger.cordons.get(nodeId));

/** The cordon of an earlier service, which failed, is lifted only by one that succeeds. An operator's never is. */
export function uncordonAfter(context: Context, service: Service): LedgerEvent[] {
  const { index, ledger } = context.state;
  const { nodeId, decisionId, status } = service;
  const isOwn =
    status === 'SUCCEEDED'
      ? isCordonedForService(context, nodeId)
      : ledger.cordons.get(nodeId) === `${SERVICE_CORDON} ${decisionId}`;
  return isOwn ? [{ type: 'node.uncordoned', ...namedNode(index, nodeId) }] : [];
}

/** The client may still take the node down, which a later maintenance has to know. */
function markUnreported(context: Context, { nodeId, decisionId }: Service): LedgerEvent[] {
  if (!isCordonedForService(context, nodeId)) return [];
  const reason = `${SERVICE_CORDON} ${decisionId}${UNREPORTED}`;
  return [{ type: 'node.cordoned', ...namedNode(context.state.index, nodeId), reason }];
}

/** The hand-over may be among the entries that the log has lost. */
const mayBeHandedOver = ({ state }: Context, { offeredAt }: Service) =>
  offeredAt !== undefined || state.ledger.pause?.historyLost === true;

/** A node that was handed over and not reported done is in a state that Berth cannot know, so it is left cordoned. */
export function endStep(
  context: Context,
  step: MaintenanceStep,
  status: EndStatus,
  reason: string | null,
): LedgerEvent[] {
  const ended = { ...cancelAction(context, step.id, ''), status, reason };
  if (!isService(step) || !step.stage) return [ended];
  if (status !== 'SUCCEEDED' && mayBeHandedOver(context, step))
    return status === 'CANCELLED' ? [ended, ...markUnreported(context, step)] : [ended];
  return status === 'SUCCEEDED' || step.stoppedIds.length > 0
    ? [{ ...ended, followUp: 'restore' }]
    : [ended, ...uncordonAfter(context, step)];
}

function describeService(context: Context, service: Service): string {
  const { index } = context.state;
  const { status, offeredAt, stoppedIds } = service;
  const name = nodeNameIn(service);
  if (offeredAt === undefined)
    return mayBeHandedOver(context, service)
      ? `${name} may have been handed over, so it stays cordoned.`
      : `${name} was not handed over, and takes work again.`;

  const down = stoppedIds.filter((id) => index.shownAs(id)?.state !== 'running');
  return sentences(
    status === 'SUCCEEDED'
      ? `${name} was serviced, and is still cordoned.`
      : `${name} was handed over and not reported done, so it stays cordoned.`,
    down.length > 0 &&
      `Berth has shut down ${listed(down.map((id) => index.workloadNameOf(id)))} there.`,
  );
}

function describeNodes(context: Context, { nodeIds, servicedIds }: Maintenance): string {
  const inHand = servicesIn(context).filter(({ stage }) => stage !== undefined);
  const others = nodeIds.filter((id) => !inHand.some(({ nodeId }) => nodeId === id));
  const list = (label: string, isServiced: boolean) => {
    const ids = others.filter((id) => servicedIds.includes(id) === isServiced);
    const names = ids.map((id) => context.state.index.nodeNameOf(id));
    return names.length > 0 && `${label}: ${names.join(', ')}.`;
  };
  return sentences(
    list('Serviced', true),
    ...inHand.map((service) => describeService(context, service)),
    list('Not serviced', false),
  );
}

/** Ends the maintenance that is under way, if it has this id. `windUp` then ends its steps. */
export function maintenanceEnded(
  context: Context,
  decisionId: string | undefined,
  status: MaintenanceEnd['status'],
  cause: string | null,
) {
  const maintenance = maintenanceUnderWay(context);
  if (!maintenance || maintenance.decisionId !== decisionId) return [];
  const reason = cause && sentences(cause, describeNodes(context, maintenance));
  return [{ type: 'maintenance.ended', decisionId, status, reason, at: context.now } as const];
}

/** Ends what is left of a maintenance that is over. `failure` is for the step that was in hand. */
export function windUp(
  context: Context,
  end = context.state.ledger.maintenance?.end,
  failure?: string,
): LedgerEvent[] {
  if (!end) return [];
  return [...context.state.ledger.maintenanceSteps.values()]
    .filter(({ status }) => !hasEnded(status))
    .flatMap((step) =>
      end.status === 'HALTED' && step.status !== 'QUEUED'
        ? endStep(context, step, 'FAILED', failure ?? end.reason)
        : endStep(context, step, 'CANCELLED', end.reason),
    );
}

/** `cause` completes a sentence that starts with "because". */
export function haltMaintenance(
  context: Context,
  { decisionId }: MaintenanceStep,
  cause: string,
  failure?: string,
): LedgerEvent[] {
  const sentence = `${HALTED} ${cause.replace(/(?<![.!?])$/, '.')}`;
  const ended = maintenanceEnded(context, decisionId, 'HALTED', sentence);
  return ended.flatMap((end) => [end, ...windUp(context, end, failure)]);
}

/** Cancelling the plan that a step is at cancels the maintenance too, or it would only be made again. Cancelling a halted one says that it has been seen to. */
export function cancelMaintenance(
  context: Context,
  decisionIds: ReadonlySet<string>,
  reason: string,
): LedgerEvent[] {
  const { maintenance, moves } = context.state.ledger;
  if (!maintenance) return [];
  const { decisionId, end } = maintenance;
  if (end?.status === 'HALTED' && decisionIds.has(decisionId))
    return [{ type: 'maintenance.ended', decisionId, ...end, status: 'CANCELLED' }];

  const isMeant =
    decisionIds.has(decisionId) ||
    [...moves.values()].some(
      (move) =>
        move.maintenanceId === decisionId &&
        !hasEnded(move.status) &&
        decisionIds.has(move.decisionId),
    );
  const ended = isMeant ? maintenanceEnded(context, decisionId, 'CANCELLED', reason) : [];
  return ended.flatMap((event) => [event, ...windUp(context, event)]);
}
