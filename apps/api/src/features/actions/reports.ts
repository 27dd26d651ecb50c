// What a client's report does to an action that awaits it.
import {
  endMove,
  endOrder,
  endRemoval,
  isService,
  isTakenBack,
  reportService,
  type Context,
  type LedgerEvent,
} from '@berth/engine';
import { badInput, fields, z } from '@berth/sdk';
import type { StoredAction } from '../../store/repositories/actions.js';
import type { Cluster } from '../clusters/cluster-directory.js';

export const reportSchema = z.object({
  id: z.string(),
  result: z.enum(['SUCCEEDED', 'FAILED', 'OUT_OF_CAPACITY']),
  reason: fields.optional(fields.note),
  delivered: fields.optional(z.int().min(0)),
});

type Report = z.output<typeof reportSchema>;

const USUAL_REASONS = {
  SUCCEEDED: null,
  FAILED: 'The client reported a failure.',
  OUT_OF_CAPACITY: 'The client reported a lack of capacity.',
};

export const statusOf = ({ result }: Report) => (result === 'SUCCEEDED' ? result : 'FAILED');

export function checkReport({ delivered }: Report, { kind, details }: StoredAction): void {
  if (delivered === undefined) return;
  if (kind !== 'NODE_ORDER')
    throw badInput('delivered', 'counts new nodes, so give it only for a node order');
  if (delivered > details.count)
    throw badInput('delivered', `must be at most ${details.count}, which is what was ordered`);
}

/** Gives no events unless the action awaits the client. */
export function reportEvents(
  context: Context,
  { backend }: Cluster,
  id: string,
  report: Report,
): LedgerEvent[] {
  const { moves, removals, orders, maintenanceSteps } = context.state.ledger;
  const { result, reason = USUAL_REASONS[result] } = report;
  const ending = { status: statusOf(report), reason } as const;
  const step = maintenanceSteps.get(id);
  if (step && isService(step)) return reportService(context, step, ending);

  const [move, removal, order] = [moves.get(id), removals.get(id), orders.get(id)];
  const isOffered = (move ?? removal ?? order)?.status === 'AWAITING_CLIENT';
  if (!isOffered && !(move && isTakenBack(move))) return [];

  if (move) return endMove(context, move, ending);
  if (removal)
    return endRemoval(context, removal, {
      ...ending,
      purges: (backend?.drainer?.purge ?? backend?.drainer?.readmit) !== undefined,
    });
  const { delivered = result === 'SUCCEEDED' ? order!.packing.length : 0 } = report;
  return endOrder(context, order!, { ...ending, delivered, outOfCapacity: result !== 'FAILED' });
}
