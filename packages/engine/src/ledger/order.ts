import type { WorkloadSpec } from '@berth/sdk';
import { IN_TRANSIT_MS, type About, type LiveAction } from './action.js';

/** A halt is a cooldown without end on each of a pool's flavors. This is the last day that every reader of a date can show. */
export const UNTIL_CLEARED = Date.UTC(9999, 11, 31);

/** A flavor in one zone of one pool. */
export interface FlavorRef {
  readonly poolId: string;
  readonly flavorId: string;
  readonly zone: string | null;
}

export interface Order extends FlavorRef, LiveAction {
  /** One list per node, each empty for a manual order or a replacement. Its nth node to arrive is for the nth list. */
  readonly packing: readonly (readonly WorkloadSpec[])[];
  /** Where its workloads came from. */
  readonly source: 'pending' | 'request' | 'manual' | 'replacement';
  /** For a replacement, parallel to `packing`: the names of the running workloads that are meant for each node. */
  readonly takes?: readonly (readonly string[])[];
  /** How many nodes Berth counts on, those that have arrived included. A shortfall lowers it. */
  readonly expected: number;
  /** The usable nodes that it has brought. */
  readonly nodeIds: readonly string[];
  /** Nodes of its pool that were there before it, or that another order brought. */
  readonly otherNodeIds: readonly string[];
  readonly deliveredAt?: number;
  /** The connector's, stored before the order is sent. */
  readonly ticket?: string;
  readonly sentAt?: number;
  /** It was sent more than once, so an earlier request may still be on its way. */
  readonly resent?: boolean;
  /** Its last request was answered, so that one is no longer on its way. */
  readonly answered?: boolean;
  /** The backend is known to have it. */
  readonly accepted?: boolean;
  /** Workloads that may be bought for again, although their node came in vain. */
  readonly excused?: readonly string[];
}

export type OrderEvent =
  | (About<'action.queued'> & { readonly order: Order })
  | (About<'order.sent'> & { readonly ticket: string; readonly sentAt: number })
  | (About<'order.accepted'> & { readonly answered?: boolean })
  | (About<'order.delivered'> & {
      readonly nodeIds: readonly string[];
      readonly nodeNames?: readonly string[];
      readonly deliveredAt: number;
    })
  /** `leftover` nodes were given up on, and the backend may still deliver them. */
  | (About<'order.revised'> & {
      readonly expected: number;
      readonly leftover: number;
      readonly reportBy?: number;
      readonly answered?: boolean;
    })
  | (About<'order.excused'> & { readonly workload: string });

export function evolveOrder(
  before: Order,
  event: Exclude<OrderEvent, About<'action.queued'>>,
): Order {
  switch (event.type) {
    case 'order.sent':
      return {
        ...before,
        ticket: event.ticket,
        sentAt: event.sentAt,
        resent: before.ticket !== undefined,
      };
    case 'order.accepted':
      return { ...before, accepted: true, ...(event.answered && { answered: true }) };
    case 'order.delivered':
      return { ...before, nodeIds: event.nodeIds, deliveredAt: event.deliveredAt };
    case 'order.revised':
      return {
        ...before,
        expected: event.expected,
        reportBy: event.reportBy ?? before.reportBy,
        ...(event.answered && { answered: true }),
      };
    case 'order.excused':
      return { ...before, excused: [...(before.excused ?? []), event.workload] };
  }
}

/**
 * A request of its may yet reach the backend. That the pool shows the order does not rule this out,
 * since a repeat or someone else may have brought that about.
 */
export function isInTransit(
  { now }: { now: number },
  { sentAt, resent, answered }: Order,
): boolean {
  return sentAt !== undefined && now < sentAt + IN_TRANSIT_MS && (resent === true || !answered);
}

// Ids hold no control characters, so a newline cannot be part of one.
export function flavorKey({
  poolId,
  flavorId,
  zone,
}: {
  poolId: string;
  flavorId?: string;
  zone?: string | null;
}): string {
  return `${poolId}\n${flavorId ?? ''}\n${zone ?? ''}`;
}

export function describeFlavor({ poolId, flavorId, zone }: FlavorRef): string {
  return `${flavorId}${zone === null ? '' : ` in ${zone}`} of pool ${poolId}`;
}
