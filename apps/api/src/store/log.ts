// A cluster's history: one sequenced, hash-chained list of events.

import { v7 } from 'uuid';
import { sha256 } from '../platform/hash.js';
import type { LogEvent } from './events.js';

/** The actor of what no client asked for, such as an expiry. */
export const SYSTEM_ACTOR = 'berth';
/** The actor of what a cluster's schedule plans and executes. */
export const SCHEDULE_ACTOR = 'schedule';

/** The id of the log for what belongs to no cluster, such as tokens. No cluster can have it. */
export const SERVICE_LOG = '';

export interface Head {
  readonly sequence: number;
  readonly hash: string;
}

export interface Entry extends Head {
  /** A decision's own id, for the entry that holds it. */
  readonly id: string;
  readonly at: string;
  readonly type: LogEvent['type'];
  readonly actor: string;
  readonly payload: string;
  /** The decision that it follows from. */
  readonly decisionId: string | null;
}

/** The hash covers the entry's content, its sequence number and the previous entry's hash. */
export function hashOf(
  clusterId: string,
  previous: string,
  entry: Pick<Entry, 'sequence' | 'at' | 'type' | 'actor' | 'payload'>,
): string {
  const { sequence, at, type, actor, payload } = entry;
  return sha256([previous, clusterId, sequence, at, type, actor, payload].join('\n'));
}

/** Sorts by time, and within one millisecond of a cluster by the log's order. */
export function newEntryId(time: number, sequence: number): string {
  return v7({ msecs: time, seq: sequence % 2 ** 31 });
}

/** Gives an id that sorts below every entry made at `time` or later, and above all earlier ones. */
export function lowestEntryId(time: number): string {
  return Math.min(Math.max(0, time), 2 ** 48 - 1)
    .toString(16)
    .padStart(12, '0')
    .padEnd(32, '0');
}

/** The entry that follows `head`. */
export function nextEntry(
  clusterId: string,
  head: Head,
  time: number,
  actor: string,
  event: LogEvent,
): Entry {
  const { type, ...fields } = event;
  const sequence = head.sequence + 1;
  const [at, payload] = [new Date(time).toISOString(), JSON.stringify(fields)];
  const id = event.type === 'decision.made' ? event.id : newEntryId(time, sequence);
  const hash = hashOf(clusterId, head.hash, { sequence, at, type, actor, payload });
  return { id, sequence, at, type, actor, payload, decisionId: null, hash };
}

export function eventOf({ type, payload }: Pick<Entry, 'type' | 'payload'>): LogEvent {
  return { type, ...(JSON.parse(payload) as object) } as LogEvent;
}
