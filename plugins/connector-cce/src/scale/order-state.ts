import { ConnectorError, type ScaleRefusal } from '@berth/sdk';
import { faultsOf, unpaidOrderOf } from '../pools/health.js';
import { refusal, unknownSize } from '../pools/obstacle.js';
import type { NodePool, ScaleGroup } from '../pools/pool.js';
import { shareOf } from './counts.js';
import type { Ticket } from './ticket.js';

export interface Found {
  readonly pool: NodePool;
  readonly group: ScaleGroup;
}

/** What a fresh read of the pool says about an order. */
export type OrderState =
  /** The counts are as the ticket recorded them. Only now is the ticket's size safe to send. */
  | ({ readonly kind: 'untouched' } & Found)
  | { readonly kind: 'taken' }
  /** CCE has reported a failure since the ticket was written. */
  | ({ readonly kind: 'faulted'; readonly why: ScaleRefusal } & Found)
  /**
   * Someone else changed the pool. The group's target is `rise` above the ticket's. `crossed` says
   * what the counts mean if the order's own call had a part in them.
   */
  | {
      readonly kind: 'changed';
      readonly why: ScaleRefusal;
      readonly rise: number;
      readonly crossed?: ScaleRefusal;
    }
  /** The counts are those of a CCE that took the pool's size for the group's, and adds too many. */
  | { readonly kind: 'overshot'; readonly why: ScaleRefusal };

export function orderStateOf(ticket: Ticket, pools: readonly NodePool[]): OrderState {
  const { before, poolTarget } = ticket;
  const pool = pools.find(({ uid }) => uid === ticket.poolUid);
  const group = pool?.groups.find(({ name }) => name === ticket.group);
  if (!pool || !group) {
    const why = refusal(`${pool ? `group ${ticket.group}` : 'the pool'} has been deleted`);
    return { kind: 'changed', why, rise: 0 };
  }
  // The order may well be under way, so this is no refusal.
  if (pool.size === undefined) throw new ConnectorError(unknownSize(pool).refused);

  const count = poolTarget - before.poolSize;
  const ownRise = (group.targetNodes ?? -Infinity) - (before.groupTarget ?? Infinity);
  const rise = Math.max(ownRise, shareOf(group, pool, pool.size) - before.groupShare);
  if (group.targetNodes === poolTarget && pool.size > poolTarget && rise > count) {
    const why = refusal(
      `group ${group.name} of pool ${pool.name} rose by ${rise} nodes where ${count} were ordered, as if CCE took the pool's size for the group's; correct the pool, and give each flavor a pool of its own`,
    );
    return { kind: 'overshot', why: { ...why, delivered: count, halt: true } };
  }
  // A prepaid order goes ahead once it is paid, and a second call would raise a second bill.
  if (group.unpaidNodes > before.unpaidNodes || unpaidOrderOf(pool, group))
    return { kind: 'taken' };

  const fault = faultsOf(pool, group).find(({ mark }) => !before.faults.includes(mark));
  if (fault) {
    const { refused, outOfCapacity } = fault;
    return { kind: 'faulted', why: { refused, outOfCapacity }, pool, group };
  }
  if (rise >= count) return { kind: 'taken' };
  if (rise === 0 && pool.size === before.poolSize) return { kind: 'untouched', pool, group };
  const why = refusal(
    `pool ${pool.name} was resized outside this order: it stands at ${pool.size} nodes, where the order was to take it from ${before.poolSize} to ${poolTarget} in group ${group.name}`,
  );
  if (rise >= 0 || pool.size < poolTarget) return { kind: 'changed', why, rise: Math.max(rise, 0) };
  // A call that meets a pool which another group has just enlarged takes the difference from its own.
  const crossed = refusal(
    `someone else enlarged pool ${pool.name} just as Berth ordered, and its group ${group.name} has fallen by ${-rise}, which may have deleted nodes; restore the group, and let only Berth resize the pool`,
  );
  return { kind: 'changed', why, rise: 0, crossed: { ...crossed, halt: true } };
}
