// How orders end: by a report, a refusal, the nodes' arrival, or the clock.
import { plural, sentences } from '../format.js';
import { cancelAction, hasEnded, IN_TRANSIT_MS, type EndStatus } from '../ledger/action.js';
import type { LedgerEvent } from '../ledger/ledger.js';
import type { Order } from '../ledger/order.js';
import type { Scene } from '../scene.js';
import { Fleet } from './fleet.js';
import type { ScaleOutQuestion } from './request.js';
import { waitingTest } from './set-aside.js';

/** How long a delivered order is remembered for workloads that only a request has named. */
const REMEMBER_MS = 3_600_000;

export interface OrderEnding {
  readonly status: EndStatus;
  readonly reason: string | null;
  /** How many of its nodes exist or are being built. */
  readonly delivered: number;
  /** The flavor is to blame for the rest: it cools down, and Berth falls back. */
  readonly outOfCapacity: boolean;
  /** The backend may still deliver the rest. */
  readonly abandoned?: boolean;
}

function coolDown(
  { policy, now }: Scene,
  { poolId, flavorId, zone, decisionId }: Order,
  reason: string,
): LedgerEvent[] {
  const until = now + policy.scaleOut.cooldownSeconds * 1000;
  return until > now
    ? [{ type: 'cooldown.started', poolId, flavorId, zone, reason, until, decisionId }]
    : [];
}

export function endOrder(scene: Scene, order: Order, ending: OrderEnding): LedgerEvent[] {
  const { now, policy } = scene;
  const { id: actionId, packing, source, withdrawn } = order;
  const expected = Math.min(packing.length, Math.max(ending.delivered, order.nodeIds.length));
  const short = packing.length - expected;
  const blamed = ending.outOfCapacity && short > 0;
  const leftover = ending.abandoned ? short : 0;
  const reason =
    sentences(
      ending.reason ?? undefined,
      short > 0 &&
        expected > 0 &&
        `${expected} of ${plural(packing.length, 'node')} ${expected === 1 ? 'was' : 'were'} delivered.`,
      leftover > 0 && `The backend may still deliver ${leftover}; Berth no longer counts on that.`,
    ) || null;
  const fallsBack = blamed && source !== 'manual' && withdrawn === undefined;
  return [
    {
      type: 'order.revised',
      actionId,
      expected,
      leftover,
      reportBy: now + policy.scaleOut.timeoutSeconds * 1000,
    },
    ...(blamed ? coolDown(scene, order, ending.reason ?? reason!) : []),
    {
      type: 'action.ended',
      actionId,
      status: ending.status,
      reason,
      endedAt: now,
      staysCharged: expected > 0,
      ...(fallsBack && { followUp: 'fallback' }),
    },
  ];
}

/** An order that the backend may have goes on to its end, but is not sent again and has no fallback. */
export function cancelOrder(scene: Scene, order: Order, reason: string): LedgerEvent[] {
  const { id: actionId, status, ticket, withdrawn, followUp, nodeIds } = order;
  if (followUp)
    return [{ type: 'action.followedUp', actionId, note: `It has no fallback. ${reason}` }];
  if (hasEnded(status) || withdrawn !== undefined) return [];
  if (ticket !== undefined) return [{ type: 'action.withdrawn', actionId, reason }];
  return nodeIds.length === 0
    ? [cancelAction(scene, actionId, reason)]
    : endOrder(scene, order, { status: 'CANCELLED', reason, delivered: 0, outOfCapacity: false });
}

function timeOut(scene: Scene, order: Order): LedgerEvent[] {
  const taken = order.status === 'AWAITING_CLIENT' || order.accepted === true;
  const within = `within ${scene.policy.scaleOut.timeoutSeconds} s`;
  return endOrder(scene, order, {
    status: 'FAILED',
    reason: taken ? `It was not delivered ${within}.` : `The backend did not take it ${within}.`,
    delivered: 0,
    // Throttling or a bad credential says nothing of the flavor.
    outOfCapacity: taken,
    abandoned: taken || order.ticket !== undefined,
  });
}

/** Ends the overdue orders whose end no poll will show: a client's, and those never sent. */
export function endOverdueOrders(scene: Scene): LedgerEvent[] {
  return [...scene.state.ledger.orders.values()]
    .filter(
      ({ status, ticket, reportBy }) =>
        !hasEnded(status) && ticket === undefined && scene.now >= reportBy!,
    )
    .flatMap((order) => timeOut(scene, order));
}

function observeOrder(
  scene: Scene,
  before: Order,
  arrivals: readonly string[],
  isWaiting: ReturnType<typeof waitingTest>,
): LedgerEvent[] {
  const { state, now } = scene;
  const { id: actionId, expected, status, source, packing } = before;
  const order = { ...before, nodeIds: [...before.nodeIds, ...arrivals] };
  const { nodeIds } = order;
  const events: LedgerEvent[] =
    arrivals.length > 0 ? [{ type: 'order.delivered', actionId, nodeIds, deliveredAt: now }] : [];
  // By the snapshot's time, or an outage of Berth's own would be blamed on the flavor.
  const overdue = state.observedAt >= order.reportBy!;

  if (!hasEnded(status)) {
    if (nodeIds.length === expected)
      events.push(
        ...endOrder(scene, order, {
          status: 'SUCCEEDED',
          reason: null,
          delivered: expected,
          outOfCapacity: false,
        }),
      );
    else if (overdue) events.push(...timeOut(scene, order));
  } else if (order.followUp) {
    return events;
  } else if (nodeIds.length < expected) {
    if (!overdue) return events;
    const leftover = expected - nodeIds.length;
    events.push(
      { type: 'order.revised', actionId, expected: nodeIds.length, leftover },
      ...coolDown(scene, order, `${plural(leftover, 'delivered node')} never became usable.`),
    );
  } else {
    const remembered = source === 'pending' || now < order.endedAt! + REMEMBER_MS;
    const waits = packing
      .slice(0, expected)
      .some((node) => node.some(({ name }) => isWaiting(source, name)));
    if (!(remembered && waits)) events.push({ type: 'action.observed', actionId });
  }
  return events;
}

export function observeOrders(scene: Scene): LedgerEvent[] {
  const orders = [...scene.state.ledger.orders.values()];
  if (orders.length === 0) return [];
  const [{ arrivals }, isWaiting] = [new Fleet(scene.state), waitingTest(scene)];
  return orders.flatMap((order) =>
    observeOrder(scene, order, arrivals.get(order.id) ?? [], isWaiting),
  );
}

/** The question for an order's shortfall. `asked` is the one that the order answered. */
export function fallbackQuestion(
  scene: Scene,
  order: Order,
  asked: ScaleOutQuestion,
): ScaleOutQuestion {
  const { poolId, flavorId, zone, source } = order;
  const isWaiting = waitingTest(scene);
  const failed = [...(asked.fallback?.failed ?? []), { poolId, flavorId, zone: zone ?? undefined }];
  return {
    workloads: order.packing
      .slice(order.expected)
      .flat()
      .filter(({ name }) => isWaiting(source, name)),
    fallback: { failed, pending: source === 'pending' },
  };
}

/**
 * One write per pool at a time. A size is absolute, so an earlier order's request that arrived late
 * would shrink the pool.
 */
export function isNextInPool({ state, now }: Scene, { id, poolId }: Order): boolean {
  const unsettled = [...state.ledger.orders.values()].filter(
    ({ status, accepted, resent, sentAt, ...order }) =>
      order.poolId === poolId &&
      ((status === 'RUNNING' && !accepted) || (resent && now < sentAt! + IN_TRANSIT_MS)),
  );
  return unsettled[0]?.id === id;
}
