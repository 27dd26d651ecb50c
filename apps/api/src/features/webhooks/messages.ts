// What a webhook is told of each event. docs/reference/webhooks.md promises these fields.
import { randomUUID } from 'node:crypto';
import type { ClusterState, Reservation } from '@berth/engine';
import type { WebhookEvent } from '@berth/host';
import type { Decision } from '../../store/decision-record.js';
import type { StoredAction } from '../../store/repositories/actions.js';
import type { EndedPlan } from '../../store/repositories/ended-plans.js';
import type { Changes } from '../../store/writer/changes.js';
import { narrate } from '../audit/narrate.js';

export type FindingEvent = Extract<WebhookEvent, `finding.${string}`>;

export interface AnnouncedFinding {
  readonly id: string;
  readonly code: string;
  readonly severity: 'CRITICAL' | 'WARNING' | 'INFO';
  readonly clusterId: string;
  readonly nodeId: string | null;
  readonly workloadIds: readonly string[];
  readonly message: string;
  readonly fix: string | null;
  /** When it opened, in milliseconds since the epoch. */
  readonly since: number;
}

export interface Message {
  readonly id: string;
  readonly at: number;
  readonly data: { readonly id: string };
  /** What a chat is told. */
  readonly lines: readonly string[];
}

/** A message whose data has the sentence that a chat is told. */
function summarized(
  at: number,
  data: { id: string; summary: string; [field: string]: unknown },
): Message {
  return { id: randomUUID(), at, data, lines: [data.summary] };
}

function plannedFields({ id, clusterId, decisionId, kind, details, progress }: StoredAction) {
  const { staying } = progress;
  return { id, clusterId, decisionId, kind, ...details, ...(staying && { staying }) };
}

/** What a client needs to start an order's machines, besides the planned fields. */
function orderFields({ ledger, snapshot }: ClusterState, actionId: string) {
  const order = ledger.orders.get(actionId);
  if (!order) return {};
  const pool = snapshot.pools.find(({ id }) => id === order.poolId);
  const flavor = pool?.flavors.find(
    ({ id, zone = null }) => id === order.flavorId && zone === order.zone,
  );
  return {
    labels: { ...pool?.labels, ...flavor?.labels },
    reportBy: new Date(order.reportBy!).toISOString(),
  };
}

function actionAwaitsClient(action: StoredAction, state: ClusterState): Message {
  const { id, history } = action;
  const reason = (action.kind === 'NODE_SERVICE' && history.at(-1)!.reason) || undefined;
  const event = {
    type: 'action.started',
    actionId: id,
    status: 'AWAITING_CLIENT',
    reason,
  } as const;
  const lines = [narrate(event, { action })];
  const data = { ...plannedFields(action), ...orderFields(state, id) };
  return { id, at: history.at(-1)!.at, data, lines };
}

function actionFailed(action: StoredAction): Message {
  const { at, reason } = action.history.at(-1)!;
  const summary = narrate(
    {
      type: 'action.ended',
      actionId: action.id,
      status: 'FAILED',
      reason,
      endedAt: at,
      staysCharged: false,
    },
    { action },
  );
  return summarized(at, { ...plannedFields(action), failure: reason, summary });
}

function statusOf({ halt, failed, cancelled }: EndedPlan) {
  if (halt !== undefined) return 'HALTED';
  if (failed > 0) return 'FAILED';
  return cancelled > 0 ? 'CANCELLED' : 'SUCCEEDED';
}

function planEnded({ clusterId, at }: Changes, plan: EndedPlan): Message {
  const { id, kind, succeeded, failed, cancelled, halt } = plan;
  const ended = `The ${kind} plan ${id} ended: ${succeeded} succeeded, ${failed} failed, ${cancelled} cancelled.`;
  const summary = halt === undefined ? ended : `${ended} ${halt}`;
  const status = statusOf(plan);
  return summarized(at, { id, clusterId, kind, status, succeeded, failed, cancelled, summary });
}

function reservationExpired({ clusterId, at }: Changes, reservation: Reservation): Message {
  const { id, decisionId, tenant, nodeId, workloadId, reason } = reservation;
  const summary = narrate(
    { type: 'reservation.expired', reservationId: id, reason: reason ?? '', workloadExists: false },
    { reservation },
  );
  const workload = reservation.workload.name;
  return summarized(at, {
    id,
    clusterId,
    decisionId,
    tenant,
    workload,
    workloadId,
    nodeId,
    reason,
    summary,
  });
}

function decisionMade(decision: Decision): Message {
  const { id, clusterId, kind, actor, tenant, parentId, createdAt } = decision;
  const { outcome, summary } = decision.answer;
  const strategy = decision.strategy.name;
  return summarized(createdAt, {
    id,
    clusterId,
    kind,
    outcome,
    strategy,
    actor,
    tenant,
    parentId,
    summary,
  });
}

/** The messages of each type that a commit gives, in the order in which such things happen. */
export const MESSAGES_OF: Record<
  Exclude<WebhookEvent, FindingEvent>,
  (changes: Changes, state: ClusterState) => Message[]
> = {
  'decision.made': ({ decisions }) => decisions.map(decisionMade),
  'reservation.expired': (changes) =>
    changes.expired.map((one) => reservationExpired(changes, one)),
  'action.failed': ({ actions }) =>
    actions.filter(({ status }) => status === 'FAILED').map(actionFailed),
  'action.awaiting_client': ({ actions }, state) =>
    actions
      .filter(({ status }) => status === 'AWAITING_CLIENT')
      .map((action) => actionAwaitsClient(action, state)),
  'plan.ended': (changes) => changes.endedPlans.map((plan) => planEnded(changes, plan)),
};

export function findingMessage(type: FindingEvent, finding: AnnouncedFinding, at: number): Message {
  const { id, code, severity, clusterId, nodeId, workloadIds, message, fix } = finding;
  const since = new Date(finding.since).toISOString();
  const data = { id, code, severity, clusterId, nodeId, workloadIds, message, fix, since };
  const lines =
    type === 'finding.closed'
      ? [`Resolved ${code}: ${message}`]
      : [`${severity} ${code}: ${message}`, ...(fix === null ? [] : [`Fix: ${fix}`])];
  return { id: randomUUID(), at, data, lines };
}
