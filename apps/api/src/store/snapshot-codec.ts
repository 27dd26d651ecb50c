// A snapshot is stored as two chunks, because its usage changes with every poll and the rest seldom.
import { gzipSync } from 'node:zlib';
import type { SnapshotIndex } from '@berth/engine';
import type { Snapshot, Workload } from '@berth/sdk';
import { stringify } from 'safe-stable-stringify';
import { sha256 } from '../platform/hash.js';

export interface Chunk {
  readonly json: string;
  /** The hash of the JSON, before compression. */
  readonly hash: string;
  readonly gzipped: Uint8Array;
}

export interface EncodedSnapshot {
  readonly hash: string;
  readonly structure: Chunk;
  readonly usage: Chunk;
}

const [EMPTY_LIST, EMPTY_MAP] = [Object.freeze([]), Object.freeze({})];

/** Most workloads have none of these, so they are left out when stored and shared when loaded. */
const BLANK_WORKLOAD = {
  disks: EMPTY_LIST,
  extra: EMPTY_MAP,
  labels: EMPTY_MAP,
  nodeSelector: EMPTY_MAP,
  nodeAffinity: EMPTY_LIST,
  tolerations: EMPTY_LIST,
  affinity: EMPTY_LIST,
  system: false,
  stopping: false,
  pinned: false,
  portableCpu: false,
} satisfies Partial<Workload>;

interface Layout {
  readonly usageFields: readonly string[];
  /** These are usage too, but have a column only when some entry has them. */
  readonly rareFields?: readonly string[];
  readonly blank: object;
}

const LAYOUT: Record<string, Layout> = {
  nodes: { usageFields: ['usedCpuCores', 'usedMemoryMiB'], blank: {} },
  storages: { usageFields: ['usedGiB'], blank: {} },
  workloads: {
    usageFields: ['usedCpuCores', 'usedMemoryMiB'],
    rareFields: ['usualUse'],
    blank: BLANK_WORKLOAD,
  },
};

type Entry = Record<string, unknown>;
type Lists = Record<string, Entry[]>;
/** For each list and field, an array of values in the list's order. */
type Usage = Record<string, Record<string, unknown[]>>;

function isBlank(value: unknown): boolean {
  if (typeof value !== 'object') return value === false;
  for (const _ in value) return false;
  return true;
}

/**
 * With the fields in order, so that equal lists give equal text. What is nested in them has the
 * order of its schema. A library that sorts every object is slower.
 */
function structureOf(entries: readonly Entry[], { usageFields, blank }: Layout): string {
  const present = new Set<string>();
  for (const entry of entries) for (const field in entry) present.add(field);
  const fields = [...present].filter((field) => !usageFields.includes(field)).sort();
  const mayBeBlank = fields.map((field) => field in blank);
  return JSON.stringify(
    entries.map((entry) => {
      const structure: Entry = {};
      fields.forEach((field, at) => {
        const value = entry[field];
        if (value !== undefined && !(mayBeBlank[at] && isBlank(value))) structure[field] = value;
      });
      return structure;
    }),
  );
}

function chunkOf(json: string): Chunk {
  return { json, hash: sha256(json), gzipped: gzipSync(json) };
}

export function snapshotHash(structureHash: string, usageHash: string): string {
  return sha256(`${structureHash}\n${usageHash}`);
}

export function encodeSnapshot(snapshot: Snapshot): EncodedSnapshot {
  const lists = snapshot as unknown as Lists;
  const columns: Usage = {};
  const members = Object.keys(lists)
    .sort()
    .map((list) => {
      const [entries, layout] = [lists[list]!, LAYOUT[list]];
      if (!layout) return `"${list}":${stringify(entries)}`;
      const rare = layout.rareFields?.filter((field) => entries.some((entry) => entry[field]));
      const usageFields = [...layout.usageFields, ...(rare ?? [])];
      columns[list] = Object.fromEntries(
        usageFields.map((field) => [field, entries.map((entry) => entry[field])]),
      );
      return `"${list}":${structureOf(entries, { ...layout, usageFields })}`;
    });
  const [structure, usage] = [chunkOf(`{${members.join(',')}}`), chunkOf(JSON.stringify(columns))];
  return { hash: snapshotHash(structure.hash, usage.hash), structure, usage };
}

/** Live decisions use a decoded snapshot too, so they see exactly what a replay will. */
export function decodeSnapshot(structureJson: string, usageJson: string): Snapshot {
  const lists = JSON.parse(structureJson) as Lists;
  const columns = JSON.parse(usageJson) as Usage;
  for (const [list, { usageFields, rareFields = [], blank }] of Object.entries(LAYOUT)) {
    const rare = rareFields.filter((field) => field in columns[list]!);
    const blanks = Object.entries(blank);
    lists[list]!.forEach((entry, position) => {
      for (const field of usageFields) entry[field] = columns[list]![field]![position];
      for (const field of rare) entry[field] = columns[list]![field]![position] ?? undefined;
      for (const [field, value] of blanks) entry[field] ??= value;
    });
  }
  return lists as unknown as Snapshot;
}

export interface PreparedSnapshot extends EncodedSnapshot {
  readonly index: SnapshotIndex;
}
