import { IN_TRANSIT_MS, type Context, type LedgerEvent } from '@berth/engine';
import type { Runtime } from '../../platform/runtime.js';
import type { ActionRow } from '../../store/entities/action.entity.js';
import { SYSTEM_ACTOR } from '../../store/log.js';
import type { Cluster } from '../clusters/cluster-directory.js';
import type { ActionLease } from './action-lease.js';

export const RESEND_AFTER_MS = 3000;
/** A request expires 10 s before Berth stops waiting for it, so that the backend has time to show what it accepted. */
export const REQUEST_LIFETIME_MS = IN_TRANSIT_MS - 10_000;

/** One short piece of work on an action, under its lease. It may throw at any point, because the next turn starts from what is stored. */
export interface Turn {
  readonly action: ActionRow;
  readonly cluster: Cluster;
  readonly lease: ActionLease;
  readonly signal: AbortSignal;
  readonly runtime: Runtime;
}

/** Describes what the action waits for, if anything. */
export type Waiting = string | undefined | void;

/** Records what `decide` gives, if the lease is still ours, and says whether that was anything. */
export async function record(
  { cluster, lease }: Turn,
  decide: (context: Context) => LedgerEvent[] | Promise<LedgerEvent[]>,
): Promise<boolean> {
  const recorded = await cluster.writer.submit(async (transaction) => {
    await lease.confirm(transaction.sql);
    const events = await decide(transaction.context());
    transaction.record(SYSTEM_ACTOR, events);
    return events.length > 0;
  });
  // The lease is checked again, because the caller may call the backend next.
  lease.requireHeld();
  return recorded;
}

export const NO_BACKEND = 'Its backend is not in the configuration of the server that last looked.';

export function followedUp(
  { id }: { id: string },
  note: string,
  fallbackId?: string,
): LedgerEvent[] {
  return [{ type: 'action.followedUp', actionId: id, note, fallbackId }];
}
