// A snapshot is stored as two chunks, because its usage changes with every poll and the rest seldom.
import { setImmediate } from 'node:timers/promises';
import { SnapshotIndex } from '@berth/engine';
import type { Snapshot, Workload } from '@berth/sdk';
import { stringify } from 'safe-stable-stringify';
import { sha256 } from '../platform/hash.js';
import { chunkOf, parseChunk, parseLists, type Chunk } from './chunks.js';

const ENTRIES_PER_PIECE = 500;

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
function* structureOf(entries: readonly Entry[], usageFields: readonly string[], blank: object) {
  const present = new Set<string>();
  for (const entry of entries) for (const field in entry) present.add(field);
  const fields = [...present].filter((field) => !usageFields.includes(field)).sort();
  const mayBeBlank = fields.map((field) => field in blank);
  const structureOfEntry = (entry: Entry) => {
    const structure: Entry = {};
    fields.forEach((field, at) => {
      const value = entry[field];
      if (value !== undefined && !(mayBeBlank[at] && isBlank(value))) structure[field] = value;
    });
    return structure;
  };
  for (let from = 0; from < entries.length; from += ENTRIES_PER_PIECE) {
    const piece = entries.slice(from, from + ENTRIES_PER_PIECE).map(structureOfEntry);
    yield `${from === 0 ? '' : ','}${JSON.stringify(piece).slice(1, -1)}`;
  }
}

export function snapshotHash(structureHash: string, usageHash: string): string {
  return sha256(`${structureHash}\n${usageHash}`);
}

export async function encodeSnapshot(snapshot: Snapshot): Promise<EncodedSnapshot> {
  const lists = snapshot as unknown as Lists;
  const columns: Usage = {};
  function* pieces() {
    for (const [at, list] of Object.keys(lists).sort().entries()) {
      const [entries, layout] = [lists[list]!, LAYOUT[list]];
      const name = `${at === 0 ? '{' : ','}"${list}":`;
      if (!layout) {
        yield name + stringify(entries);
        continue;
      }
      const rare = layout.rareFields?.filter((field) => entries.some((entry) => entry[field]));
      const usageFields = [...layout.usageFields, ...(rare ?? [])];
      columns[list] = Object.fromEntries(
        usageFields.map((field) => [field, entries.map((entry) => entry[field])]),
      );
      yield `${name}[`;
      yield* structureOf(entries, usageFields, layout.blank);
      yield ']';
    }
    yield '}';
  }
  const structure = await chunkOf(pieces());
  const usage = await chunkOf([JSON.stringify(columns)]);
  return { hash: snapshotHash(structure.hash, usage.hash), structure, usage };
}

/** Gives a function that puts back what the structure leaves out of an entry. */
function fillerOf({ usageFields, rareFields = [], blank }: Layout, columns: Usage[string]) {
  const rare = rareFields.filter((field) => field in columns);
  const blanks = Object.entries(blank);
  return (entry: Entry, position: number) => {
    for (const field of usageFields) entry[field] = columns[field]![position];
    for (const field of rare) entry[field] = columns[field]![position] ?? undefined;
    for (const [field, value] of blanks) entry[field] ??= value;
  };
}

/** Live decisions use a decoded snapshot too, so they see exactly what a replay will. */
export async function decodeSnapshot({ structure, usage }: EncodedSnapshot): Promise<Snapshot> {
  const columns = await parseChunk<Usage>(usage.gzipped);
  const fillers = new Map(
    Object.entries(LAYOUT).map(([list, layout]) => [list, fillerOf(layout, columns[list]!)]),
  );
  const lists = await parseLists<Entry>(structure.gzipped, (entry, list, position) =>
    fillers.get(list)?.(entry, position),
  );
  return lists as unknown as Snapshot;
}

/** Other requests are served between the steps of building it. */
export async function indexOf(snapshot: Snapshot): Promise<SnapshotIndex> {
  const index = new SnapshotIndex(snapshot);
  for (const _ of index.buildTables()) await setImmediate();
  return index;
}

export interface PreparedSnapshot extends EncodedSnapshot {
  readonly index: SnapshotIndex;
}
