import { z, type WorkloadSpec } from '@berth/sdk';

/** One request: its workloads are all placed, or none. Times are milliseconds since the epoch. */
export interface Arrival {
  readonly type: 'arrive';
  readonly at: number;
  readonly tenant: string | null;
  readonly workloads: readonly WorkloadSpec[];
  /** Parallel to `workloads`. No two that are present at once share one. */
  readonly keys: readonly string[];
}

export type StreamEvent =
  | Arrival
  | { readonly type: 'depart'; readonly at: number; readonly key: string }
  /** A workload that the cluster had at the start goes. */
  | { readonly type: 'remove'; readonly at: number; readonly workloadId: string }
  | { readonly type: 'rebalance'; readonly at: number };

const MAX_REBALANCES = 100_000;

/** Adds a rebalance at each interval from the first event on, and ends with one after the last arrival. */
export function withRebalances(all: readonly StreamEvent[], seconds: number): StreamEvent[] {
  const events = all.slice(0, all.findLastIndex(({ type }) => type === 'arrive') + 1);
  const [start, end, intervalMs] = [events[0]!.at, events.at(-1)!.at, seconds * 1000];
  if ((end - start) / intervalMs > MAX_REBALANCES)
    throw new Error(
      `--rebalance-every: the stream lasts ${Math.round((end - start) / 3_600_000)} hours, which is over ${MAX_REBALANCES} rebalances; give a longer interval.`,
    );
  const merged: StreamEvent[] = [];
  let due = start + intervalMs;
  for (const event of events) {
    for (; due < event.at; due += intervalMs) merged.push({ type: 'rebalance', at: due });
    merged.push(event);
  }
  return [...merged, { type: 'rebalance', at: end }];
}

/** Reads one format of file, given the value on each line in turn. */
export interface StreamReader {
  readonly events: Iterable<StreamEvent>;
  read(value: unknown): void;
}

export function nameKey(tenant: string | null, name: string): string {
  return `${tenant ?? ''}\n${name}`;
}

/** An ISO 8601 time with a zone, as milliseconds since the epoch. */
export const isoTime = z
  .string()
  // As Python, SQL and `date` write it: a space for the T, or an offset with no colon.
  .transform((text) => text.replace(' ', 'T').replace(/([+-]\d\d)(\d\d)$/, '$1:$2'))
  .pipe(
    z.iso.datetime({
      offset: true,
      error: 'must be a time with a zone, such as 2026-03-01T12:00:00Z',
    }),
  )
  .transform((text) => Date.parse(text));
