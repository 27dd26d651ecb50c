import { messageOf, type WorkloadSpec } from '@berth/sdk';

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

/** One line of a recording. */
export interface Line {
  /** From 1. */
  readonly number: number;
  readonly value: unknown;
}

export function nameKey(tenant: string | null, name: string): string {
  return `${tenant ?? ''}\n${name}`;
}

/** Names the line in any complaint about it. */
export function eachLine(lines: readonly Line[], read: (value: unknown) => void): void {
  for (const { number, value } of lines) {
    try {
      read(value);
    } catch (error) {
      throw new Error(`line ${number}: ${messageOf(error)}`);
    }
  }
}
