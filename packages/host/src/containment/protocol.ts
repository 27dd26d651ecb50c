// What passes between Berth and the process that runs a third party's strategies and filters.
import { serialize } from 'node:v8';
import type { Role } from '@berth/engine';
import type { Loads, NodeColumns, Question, WhatIf } from '@berth/sdk';

/** The socket that the messages go over, as the plugin's process knows it. */
export const CHANNEL_FD = 3;
export const HEADER_BYTES = 4;
/** One that ends a process with no core dump, and that nobody else sends. */
export const OUT_OF_MEMORY_SIGNAL = 'SIGALRM';

export interface Launch {
  readonly specifier: string;
  readonly folder: string;
  readonly version: string;
  readonly memoryMiB: number;
  /** Names of variables that the process does not get. */
  readonly withheld: readonly string[];
}

export interface Call {
  readonly role: Role;
  readonly name: string;
  readonly method: Question | 'filter' | 'measure' | 'objective';
  readonly options: unknown;
  /** Absent for `measure` and `objective`. */
  readonly request?: unknown;
  /** Absent for `measure`. */
  readonly view?: {
    readonly now: number;
    readonly nodes: NodeColumns;
    readonly snapshotId: number;
    /** Only the first time, with the id of one to let go of for it. */
    readonly snapshot?: Uint8Array;
    readonly evictedId?: number;
  };
}

/** After a change it carries the columns as they now are. */
export type WhatIfReply =
  | { readonly thrown: string }
  | { readonly value: unknown; readonly nodes?: NodeColumns; readonly loads?: Loads };

export type Outcome =
  | { readonly answer: unknown }
  /** Completes a sentence that starts with the plugin. `fatal` when the process is of no more use. */
  | { readonly problem: string; readonly fatal?: boolean };

export type FromPlugin =
  /** It has its inputs, so its time starts. */
  | { readonly begun: true }
  | { readonly whatIf: keyof WhatIf; readonly argument: unknown }
  | Outcome;

export function frame(message: Call | WhatIfReply | FromPlugin): Buffer {
  const body = serialize(message);
  const header = Buffer.allocUnsafe(HEADER_BYTES);
  header.writeUInt32BE(body.length);
  return Buffer.concat([header, body]);
}
