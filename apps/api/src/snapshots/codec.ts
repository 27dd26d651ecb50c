// A snapshot is stored as two chunks, because its usage changes with every poll and the rest seldom.
import { gzipSync } from 'node:zlib';
import type { Snapshot } from '@berth/sdk';
import { stringify } from 'safe-stable-stringify';
import { sha256 } from '../store/hash.js';

export interface Chunk {
  readonly json: string;
  /** Of the JSON. */
  readonly hash: string;
  readonly gzipped: Uint8Array;
}

export interface EncodedSnapshot {
  readonly hash: string;
  readonly structure: Chunk;
  readonly usage: Chunk;
}

const USAGE_FIELDS = {
  nodes: ['usedCpuCores', 'usedMemoryMiB'],
  storages: ['usedGiB'],
  workloads: ['usedCpuCores', 'usedMemoryMiB'],
} as const;

const USAGE_LISTS = Object.keys(USAGE_FIELDS) as (keyof typeof USAGE_FIELDS)[];

type Entries = Record<string, Record<string, unknown>[]>;
/** Per list and field, a column parallel to the list. */
type Usage = Record<string, Record<string, unknown[]>>;

function chunkOf(value: object): Chunk {
  const json = stringify(value);
  return { json, hash: sha256(json), gzipped: gzipSync(json) };
}

export function snapshotHash(structureHash: string, usageHash: string): string {
  return sha256(`${structureHash}\n${usageHash}`);
}

export function encodeSnapshot(snapshot: Snapshot): EncodedSnapshot {
  const rest = { ...snapshot } as unknown as Entries;
  const columns: Usage = {};
  for (const list of USAGE_LISTS) {
    const entries = rest[list]!;
    const fields = USAGE_FIELDS[list];
    const blanks = Object.fromEntries(fields.map((field) => [field, undefined]));
    columns[list] = Object.fromEntries(
      fields.map((field) => [field, entries.map((entry) => entry[field])]),
    );
    rest[list] = entries.map((entry) => ({ ...entry, ...blanks }));
  }
  const [structure, usage] = [chunkOf(rest), chunkOf(columns)];
  return { hash: snapshotHash(structure.hash, usage.hash), structure, usage };
}

/** Live decisions use a decoded snapshot too, so they see exactly what a replay will. */
export function decodeSnapshot(structureJson: string, usageJson: string): Snapshot {
  const snapshot = JSON.parse(structureJson) as Entries;
  for (const [list, columns] of Object.entries(JSON.parse(usageJson) as Usage)) {
    for (const [field, column] of Object.entries(columns)) {
      snapshot[list]!.forEach((entry, position) => (entry[field] = column[position]));
    }
  }
  return snapshot as unknown as Snapshot;
}
