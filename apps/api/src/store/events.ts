import type { LedgerEvent } from '@berth/engine';
import type { Labels } from '@berth/sdk';
import type { Role } from '../platform/access/principal.js';
import type { DecisionRecord } from './decision-record.js';

export interface PlanClosed {
  readonly type: 'decision.executed' | 'decision.cancelled';
  readonly decisionId: string;
}

/** Retention has deleted the log up to and including `through`. The remaining entries are verified from these hashes. */
export interface HistoryPruned {
  readonly type: 'history.pruned';
  readonly through: number;
  readonly hash: string;
  /** The hash of the checkpoint at `through`. */
  readonly checkpointHash: string;
  readonly retentionDays: number;
}

/** The log has gone back in time. Its entries after `keptThrough` were lost, at least through the one that was `seen`. */
export interface HistoryLost {
  readonly type: 'history.lost';
  /** The last head that a replica saw before the loss. */
  readonly seen: { readonly sequence: number; readonly hash: string; readonly at: number };
  /** The head when the loss was noticed. It lies beyond `keptThrough` if the log had grown again. */
  readonly found: { readonly sequence: number; readonly hash: string };
  readonly keptThrough: number;
  /** The time of that entry. Null when none was kept. */
  readonly keptAt: number | null;
}

export interface TokenEvent {
  readonly type: 'token.created' | 'token.revoked';
  readonly tokenId: string;
  readonly name: string;
  readonly role: Role;
  readonly clusterIds: readonly string[] | null;
  readonly tenant: string | null;
  /** Left out for a token that never expires. */
  readonly expiresAt?: number;
}

/** These events are only for the audit trail, and leave the ledger as it is. */
export type AuditEvent =
  | ({ readonly type: 'decision.made' } & DecisionRecord)
  | PlanClosed
  | HistoryLost
  | HistoryPruned
  | TokenEvent
  | { readonly type: 'action.requested'; readonly actionId: string }
  /** A reload has added the cluster to the configuration, or removed it. */
  | { readonly type: 'cluster.added' | 'cluster.removed' }
  /** A pushed cluster was deleted, or its id was pushed to again. */
  | { readonly type: 'cluster.deleted' | 'cluster.recreated' }
  | { readonly type: 'cluster.labelled'; readonly labels: Labels }
  | { readonly type: 'inventory.pushed'; readonly snapshotHash: string }
  /** `changes` lists each setting that differs, and is empty for a cluster's first policy. */
  | {
      readonly type: 'policy.changed';
      readonly policyHash: string;
      readonly changes: readonly SettingChange[];
    }
  | {
      readonly type: 'snapshot.stale';
      readonly observedAt: number | null;
      readonly error: string | null;
    };

export interface SettingChange {
  readonly setting: string;
  readonly from: unknown;
  readonly to: unknown;
}

export type LogEvent = LedgerEvent | AuditEvent;

/** Every type of entry, and whether it changes the ledger. */
const CHANGES_LEDGER: Record<LedgerEvent['type'], true> & Record<AuditEvent['type'], false> = {
  'action.ended': true,
  'action.followedUp': true,
  'action.observed': true,
  'action.planned': true,
  'action.queued': true,
  'action.requested': false,
  'action.started': true,
  'action.withdrawn': true,
  'automation.paused': true,
  'automation.resumed': true,
  'cluster.added': false,
  'cluster.deleted': false,
  'cluster.labelled': false,
  'cluster.recreated': false,
  'cluster.removed': false,
  'cooldown.cleared': true,
  'cooldown.started': true,
  'decision.cancelled': false,
  'decision.executed': false,
  'decision.made': false,
  'history.lost': false,
  'history.pruned': false,
  'inventory.pushed': false,
  'maintenance.began': true,
  'maintenance.ended': true,
  'node.configured': true,
  'node.cordoned': true,
  'node.left': true,
  'node.rejoined': true,
  'node.switchedOff': true,
  'node.uncordoned': true,
  'order.accepted': true,
  'order.delivered': true,
  'order.excused': true,
  'order.revised': true,
  'order.sent': true,
  'policy.changed': false,
  'removal.staged': true,
  'reservation.confirmed': true,
  'reservation.expired': true,
  'reservation.extended': true,
  'reservation.held': true,
  'reservation.interrupted': true,
  'reservation.released': true,
  'reservation.running': true,
  'reservation.seen': true,
  'reservation.settled': true,
  'reservation.verified': true,
  'rules.dropped': true,
  'rules.set': true,
  'rules.tracked': true,
  'service.claimed': true,
  'service.staged': true,
  'service.wentDown': true,
  'settings.declared': true,
  'snapshot.stale': false,
  'token.created': false,
  'token.revoked': false,
  'workload.forgotten': true,
  'workload.uncounted': true,
};

/** A hold is part of its placement's entry, and never one of its own. */
export const EVENT_TYPES = (Object.keys(CHANGES_LEDGER) as LogEvent['type'][]).filter(
  (type) => type !== 'reservation.held',
);
export const AUDIT_TYPES = EVENT_TYPES.filter((type) => !CHANGES_LEDGER[type]);

export function isLedgerEvent(event: LogEvent): event is LedgerEvent {
  return CHANGES_LEDGER[event.type];
}

/** What an entry does to the ledger. */
export function ledgerEventsOf(event: LogEvent): readonly LedgerEvent[] {
  if (isLedgerEvent(event)) return [event];
  return event.type === 'decision.made' && event.kind === 'PLACE' ? event.holds : [];
}
