// What the stages of a removal have in common.
import {
  endRemoval,
  type Context,
  type EndStatus,
  type LedgerEvent,
  type Removal,
  type RemovalEvent,
  type RemovalStage,
} from '@berth/engine';
import type { Drainer, DrainOrder, TerminationOrder, Terminator } from '@berth/sdk';
import type { Poller } from '../clusters/poller.js';
import type { RemovalRequests } from './removal-requests.js';
import { record, type Turn } from './turn.js';

export interface Attempt extends Turn {
  readonly removal: Removal;
  readonly requests: RemovalRequests;
  readonly drainer: Drainer;
  readonly order: () => DrainOrder;
  readonly terminator: Terminator | undefined;
  readonly termination: TerminationOrder;
  readonly poller: Poller;
}

export function staged(
  { now }: Context,
  { id }: Removal,
  stage: RemovalStage,
  details?: Partial<Extract<RemovalEvent, { stage: RemovalStage }>>,
): LedgerEvent {
  return { type: 'removal.staged', actionId: id, stage, stagedAt: now, ...details };
}

/** Says whether it recorded anything. A cancel may have come while the backend was being called. */
export function whileRunning(
  attempt: Attempt,
  decide: (context: Context, removal: Removal) => LedgerEvent[] | Promise<LedgerEvent[]>,
) {
  return record(attempt, (context) => {
    const removal = context.state.ledger.removals.get(attempt.removal.id);
    return removal?.status === 'RUNNING' ? decide(context, removal) : [];
  });
}

/** Restores the node first, so that it takes work again before anyone learns that the removal has ended. */
export async function giveUp(attempt: Attempt, status: EndStatus, reason: string): Promise<void> {
  const { drainer, order, signal, lease } = attempt;
  await lease.confirm();
  const restored = await drainer.restore(order(), signal).then(
    () => attempt.requests.remembered.unanswered.length === 0,
    () => false,
  );
  await whileRunning(attempt, (context, removal) =>
    endRemoval(context, removal, { status, reason, restored }),
  );
}
