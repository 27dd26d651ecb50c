// A node's turn up to its hand-over: cordon it, evacuate it until it is empty, and shut down what may be.
import { movingObstacle, workloadsToLeave } from '../constraints/mobility.js';
import type { LedgerEvent } from '../ledger/ledger.js';
import type { MaintenanceTerms, Service, Staying } from '../ledger/maintenance.js';
import { downtimeObstacle, refillOf } from '../plan/downtime.js';
import { arrivalsOn } from '../plan/latecomers.js';
import type { Context } from '../state/context.js';
import { isLive } from '../state/snapshot-index.js';
import { listed, sentences } from '../text/format.js';
import { nameField, nodeNameIn, workloadNameIn, type NamedWorkload } from '../text/names.js';
import { cordonFor, haltMaintenance } from './maintenance.js';
import { describeStaying, stayingOn, staysOn } from './service-upkeep.js';
import {
  isPowerOverdue,
  POWER_SECONDS,
  powerOrders,
  recording,
  staged,
  waiting,
  type Sight,
  type StepWork,
} from './step-work.js';

/** Evacuations in a row that leave a node no emptier. */
const MAX_TRIES = 3;
/** A connector that has failed to read some node offers no room on it, and soon asks it again. */
const RETRY_MS = 20_000;
const MAX_REASONS = 5;
/** What keeps a workload in place only until something that is under way has ended. */
const PASSING = new Set(['MIGRATING', 'ALTERING', 'RESERVED']);

interface LeftBehind extends NamedWorkload {
  readonly code: string;
  readonly reason: string;
}

const namedIn = ({ mayStayIds, mayShutDownIds }: MaintenanceTerms) => [
  ...mayStayIds,
  ...mayShutDownIds,
];

export function evacuationOf(
  nodeId: string,
  terms: MaintenanceTerms,
  setbacks: Service['setbacks'] = [],
) {
  return {
    nodeIds: [nodeId],
    maintaining: {
      servicedIds: terms.servicedIds,
      mayStayIds: namedIn(terms),
      stoppedIds: terms.stoppedIds,
      setbacks: setbacks.map(({ workloadId, toNodeId }) => ({ workloadId, toNodeId })),
    },
  };
}

/** Sorts what an evacuation leaves behind into what may stay, and what blocks the node. */
export function sortStranded<One extends LeftBehind>(terms: MaintenanceTerms, all: readonly One[]) {
  const named = new Set(namedIn(terms));
  const lasting = all.filter(({ code }) => !PASSING.has(code));
  const staying = lasting
    .filter(({ workloadId }) => named.has(workloadId))
    .map((one): Staying => ({
      workloadId: one.workloadId,
      ...nameField('workloadName', one.workloadId, workloadNameIn(one)),
      shutDown: terms.mayShutDownIds.includes(one.workloadId),
    }));
  return { staying, blocking: lasting.filter(({ workloadId }) => !named.has(workloadId)) };
}

function leftOn(context: Context, service: Service): number[] {
  const { index, snapshot } = context.state;
  return workloadsToLeave(context, index.nodePosition(service.nodeId)!).filter(
    (position) => !staysOn(service, snapshot.workloads[position]!.id),
  );
}

/** A lock is waited for, since most are a backup's. */
function describeBusy(context: Context, service: Service, terms: MaintenanceTerms) {
  const { index, snapshot } = context.state;
  const [arrival] = arrivalsOn(context, [service.nodeId]);
  if (arrival) return `${arrival.workloadName} is on its way to ${nodeNameIn(service)}.`;

  for (const position of workloadsToLeave(context, index.nodePosition(service.nodeId)!)) {
    const { id, lock } = snapshot.workloads[position]!;
    const problem =
      movingObstacle(context, position)?.problem ??
      (lock !== undefined && !namedIn(terms).includes(id) && `is locked (${lock})`);
    if (problem) return `${index.workloadName(position)} ${problem}.`;
  }
  return undefined;
}

function evacuate(context: Context, service: Service, terms: MaintenanceTerms): StepWork {
  const { index } = context.state;
  const { emptying, setbacks } = service;
  const left = leftOn(context, service);
  if (context.now < (emptying?.retryAt ?? 0))
    return waiting('Its evacuation found no room, and will be planned once more.');
  if (!emptying || emptying.tries < MAX_TRIES || left.length < emptying.fewestLeft)
    return { do: 'plan', kind: 'EVACUATE', request: evacuationOf(service.nodeId, terms, setbacks) };

  const names = listed(left.map((position) => index.workloadName(position)));
  const cause = `${nodeNameIn(service)} still has ${names} after ${MAX_TRIES} tries to move ${left.length > 1 ? 'them' : 'it'}.`;
  return recording(haltMaintenance(context, service, sentences(cause, setbacks.at(-1)?.reason)));
}

function handOver(context: Context, service: Service, sight: Sight): StepWork {
  const { state, policy, now } = context;
  const { index } = state;
  const staying = stayingOn(service).filter(
    ({ workloadId }) => index.shownAs(workloadId)?.nodeId === service.nodeId,
  );
  const live = staying.filter((one) => one.shutDown && isLive(index.shownAs(one.workloadId)!));
  const liveIds = live.map(({ workloadId }) => workloadId);
  if (sight.hasPower && live.length > 0) {
    const isIntended = liveIds.every((id) => service.stoppedIds.includes(id));
    if (service.stage === 'stopping' && isIntended) {
      const reason = `${listed(live.map(workloadNameIn))} ${live.length > 1 ? 'have' : 'has'} yet to shut down.`;
      return { do: 'power', orders: powerOrders(context, liveIds, 'stopped'), reason };
    }
    const stoppedIds = [...new Set([...service.stoppedIds, ...liveIds])];
    return { do: 'confirm', events: [staged(context, service, 'stopping', stoppedIds)] };
  }

  const reason = sentences(
    ...describeStaying(staying),
    live.length > 0 && 'Berth cannot shut them down, so do that first, and start them afterwards.',
    refillOf(context, index.nodePosition(service.nodeId)!),
  );
  const offer: LedgerEvent = {
    type: 'action.started',
    actionId: service.id,
    status: 'AWAITING_CLIENT',
    reportBy: now + policy.maintenance.timeoutSeconds * 1000,
    ...(reason && { reason }),
  };
  return { do: 'confirm', events: [staged(context, service, 'offered'), offer] };
}

/** The context has a fresh snapshot. */
export function nextToEmpty(context: Context, service: Service, sight: Sight): StepWork {
  const terms = context.state.ledger.maintenance!;
  const name = nodeNameIn(service);
  const node = context.state.index.nodePosition(service.nodeId);
  if (node === undefined) return recording(haltMaintenance(context, service, `${name} is gone`));

  const obstacle = downtimeObstacle(context, node);
  if (obstacle) return waiting(`${name} ${obstacle.problem}.`);
  if (!service.stage)
    return recording([...cordonFor(context, service), staged(context, service, 'emptying')]);
  const problem =
    (terms.allowRefill ? undefined : refillOf(context, node)) ??
    describeBusy(context, service, terms);
  if (problem) return waiting(problem);

  return leftOn(context, service).length > 0
    ? evacuate(context, service, terms)
    : handOver(context, service, sight);
}

/** Workloads that Berth has shut down must not stay so for a node that cannot be handed over. */
export function haltIfStoppedTooLong(context: Context, service: Service, problem: string) {
  if (service.stage !== 'stopping' || !isPowerOverdue(context, service)) return [];
  const cause = `${nodeNameIn(service)} could not be handed over within ${POWER_SECONDS} s of shutting its workloads down. ${problem}`;
  return haltMaintenance(context, service, cause);
}

/** What follows from the evacuation `planId`, and whether it is to be executed. */
export function afterEvacuation(
  context: Context,
  service: Service,
  { isPushed }: Sight,
  planId: string,
  stranded: readonly LeftBehind[],
) {
  const { emptying: last } = service;
  const { staying, blocking } = sortStranded(context.state.ledger.maintenance!, stranded);
  const left = leftOn(context, service).length;
  const hasGained = !last || left < last.fewestLeft;
  const lasting = blocking.filter(({ code }) => code !== 'LOCKED');
  const mayRetry =
    !isPushed && last?.retryAt === undefined && lasting.every(({ code }) => code === 'NO_HOME');
  const emptying = {
    staying,
    fewestLeft: hasGained ? left : last.fewestLeft,
    tries: hasGained ? 1 : last.tries + 1,
    ...(lasting.length > 0 && { retryAt: context.now + RETRY_MS }),
  };
  const planIds = [...service.planIds, planId];
  const events: LedgerEvent[] = [
    { type: 'action.planned', actionId: service.id, planIds, emptying },
  ];
  if (lasting.length > 0 && !mayRetry) {
    const reasons = lasting.slice(0, MAX_REASONS).map(({ reason }) => reason);
    const cause = sentences(`${nodeNameIn(service)} cannot be emptied.`, ...reasons);
    events.push(...haltMaintenance(context, service, cause));
  }
  return { events, executes: lasting.length === 0 };
}
