// When a queued removal's turn has come.
import { hasEnded, type Executors } from '../ledger/action.js';
import type { Order } from '../ledger/order.js';
import { isLeaving, type Removal } from '../ledger/removal.js';
import { arrivalOf } from '../plan/removal-rules.js';
import type { Context } from '../state/context.js';

/** It will not bring all of its nodes. */
export function hasFallenShort({ status, expected, packing }: Order): boolean {
  return expected < packing.length || (hasEnded(status) && status !== 'SUCCEEDED');
}

/** A client may report an order before its nodes are usable. */
const isDelivered = ({ status, nodeIds, packing }: Order) =>
  status === 'SUCCEEDED' && nodeIds.length === packing.length;

/**
 * Whether a hypervisor can spare another node, as for its quorum, shows only once the last is off.
 * A client that carries out a scale-in's moves itself is handed all of its nodes at once.
 */
export function goesAlone(
  context: Context,
  executors: Executors,
  { requireFit, consolidates = false }: Pick<Removal, 'requireFit' | 'consolidates'>,
): boolean {
  return (
    arrivalOf(context, requireFit) === 'migration' &&
    (consolidates || executors.MIGRATION === 'berth')
  );
}

/** The queued removals that wait for nothing more. */
export function dueRemovals(context: Context, executors: Executors): Removal[] {
  const { orders, removals } = context.state.ledger;
  const all = [...removals.values()];
  const delivered = new Set([...orders.values()].filter(isDelivered).map(({ id }) => id));
  // Work that is evicted early could land on a node that is about to go too.
  const growing = new Set(
    [...orders.values()]
      .filter((order) => !isDelivered(order) && !hasFallenShort(order))
      .map(({ decisionId }) => decisionId),
  );
  const isOneGoing = all.some((removal) => removal.status !== 'QUEUED' && isLeaving(removal));
  return all.filter(
    (removal) =>
      removal.status === 'QUEUED' &&
      (removal.after ?? []).every((id) => delivered.has(id)) &&
      !growing.has(removal.decisionId) &&
      !(isOneGoing && goesAlone(context, executors, removal)),
  );
}
