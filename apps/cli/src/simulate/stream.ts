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
  | { readonly type: 'depart'; readonly key: string }
  /** A workload that the cluster had at the start goes. */
  | { readonly type: 'remove'; readonly workloadId: string };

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
