// What clients, time and new snapshots do to a node that has been handed over.
import { BerthError } from '@berth/sdk';
import { hasEnded } from '../ledger/action.js';
import type { LedgerEvent } from '../ledger/ledger.js';
import type { Service } from '../ledger/maintenance.js';
import { downtimeObstacle, otherNodeObstacle } from '../plan/downtime.js';
import type { Context } from '../state/context.js';
import { needsHome } from '../state/snapshot-index.js';
import { listed } from '../text/format.js';
import { nodeNameIn, workloadNameIn } from '../text/names.js';
import { endStep, haltMaintenance, maintenanceHold, servicesIn } from './maintenance.js';
import { staged } from './step-work.js';

export const stayingOn = ({ emptying }: Service) => emptying?.staying ?? [];

export const staysOn = (service: Service, id: string) =>
  stayingOn(service).some(({ workloadId }) => workloadId === id);

/** One that was taken back can still be reported, since the client may have begun on it. */
export function reportService(
  context: Context,
  service: Service,
  { status, reason }: { status: 'SUCCEEDED' | 'FAILED'; reason: string | null },
): LedgerEvent[] {
  if (hasEnded(service.status) || service.offeredAt === undefined) return [];
  if (status === 'SUCCEEDED') return endStep(context, service, status, reason);
  const cause = `the service of ${nodeNameIn(service)} failed. ${reason}`;
  return haltMaintenance(context, service, cause, reason!);
}

export interface Claim {
  readonly key: string;
  readonly claimedBy: string;
  readonly takeOver: boolean;
}

/** Lets one client begin on a node, so that no crash or second client services it twice. */
export function claimService(context: Context, id: string, claim: Claim): LedgerEvent[] {
  const { key, claimedBy, takeOver } = claim;
  const service = servicesIn(context).find((one) => one.id === id);
  const conflict = (problem: string) => new BerthError('CONFLICT', `id: ${problem}`, 'id');
  if (service?.status !== 'AWAITING_CLIENT')
    throw conflict('only a service that is AWAITING_CLIENT can be claimed');
  if (service.claimKey === key) return [];
  if (service.claimKey !== undefined && !takeOver)
    throw conflict(`another client has begun on ${nodeNameIn(service)}, and has not reported`);
  return [{ type: 'service.claimed', actionId: id, key, claimedBy }];
}

export function endOverdueServices(context: Context): LedgerEvent[] {
  const { state, policy, now } = context;
  if (state.ledger.maintenanceSteps.size === 0) return [];
  const within = `within ${policy.maintenance.timeoutSeconds} s`;
  return servicesIn(context)
    .filter(({ status, reportBy }) => status === 'AWAITING_CLIENT' && now >= reportBy!)
    .flatMap((service) =>
      haltMaintenance(
        context,
        service,
        `the service of ${nodeNameIn(service)} was not reported ${within}`,
        `The client did not report it ${within}.`,
      ),
    );
}

function takeBack(context: Context, service: Service, reason: string): LedgerEvent[] {
  return [
    { type: 'action.started', actionId: service.id, status: 'RUNNING', reason },
    staged(context, service, 'emptying'),
  ];
}

/** A hand-over can be hours old when a client first claims it. The context has a fresh snapshot. */
export function takeBackIfUnsafe(context: Context, id: string): LedgerEvent[] {
  const { index, ledger } = context.state;
  const service = servicesIn(context).find((one) => one.id === id);
  if (service?.status !== 'AWAITING_CLIENT' || service.claimKey !== undefined) return [];
  const node = index.nodePosition(service.nodeId);
  const obstacle = node === undefined ? undefined : downtimeObstacle(context, node);
  // Once workloads have been shut down for a node, a window that closes does not hold it.
  const mayHold = service.stoppedIds.length === 0 || ledger.pause;
  const reason = obstacle
    ? `${nodeNameIn(service)} ${obstacle.problem}.`
    : mayHold && maintenanceHold(context);
  return reason ? takeBack(context, service, reason) : [];
}

/** A node is taken back if, before it has gone down, it has work again or another node goes down. */
function observeService(context: Context, service: Service): LedgerEvent[] {
  const { state } = context;
  const { id: actionId, nodeId, status, offeredAt, wentDown, claimKey } = service;
  const node = state.index.nodePosition(nodeId);
  if (offeredAt === undefined || wentDown || node === undefined) return [];
  if (state.snapshot.nodes[node]!.status === 'offline')
    return [{ type: 'service.wentDown', actionId }];
  if (status !== 'AWAITING_CLIENT') return [];

  // `mustStayUp` is left to the claim, since a connector may know it only after a survey.
  const obstacle = claimKey === undefined && otherNodeObstacle(context, node);
  if (obstacle) return takeBack(context, service, `${nodeNameIn(service)} ${obstacle.problem}.`);
  const late = state.index
    .shownOn(node)
    .filter((one) => needsHome(one) && !staysOn(service, one.id));
  if (late.length === 0) return [];
  const names = listed(late.map(({ id }) => state.index.workloadNameOf(id)));
  const reason = `${names} came to ${nodeNameIn(service)}, which is no longer safe to take down.`;
  return takeBack(context, service, reason);
}

export function observeServices(context: Context): LedgerEvent[] {
  return servicesIn(context).flatMap((service) => observeService(context, service));
}

/** What is still on a node that is handed over, for whoever takes it down. */
export function describeStaying(staying: ReturnType<typeof stayingOn>): string[] {
  return [
    ['These stay on it', staying.filter(({ shutDown }) => !shutDown)] as const,
    ['These are shut down for it', staying.filter(({ shutDown }) => shutDown)] as const,
  ].flatMap(([label, workloads]) =>
    workloads.length > 0 ? `${label}: ${listed(workloads.map(workloadNameIn))}.` : [],
  );
}
