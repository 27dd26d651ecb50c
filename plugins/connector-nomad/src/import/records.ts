// Finds nodes, allocations and jobs in a file of Nomad's replies. Each is known by its keys.
import { parseInput, z } from '@berth/sdk';
import { allocationRow, jobKey, type AllocationRow } from '../api/allocations.js';
import { job, type Job } from '../api/jobs.js';
import { nodeDetail, nodeRow, type KnownNode } from '../api/nodes.js';

type Kind = keyof typeof KEYS;
type Json = Record<string, unknown>;

const KEYS = {
  allocation: ['ID', 'JobID', 'TaskGroup'],
  node: ['ID', 'Datacenter', 'Status'],
  job: ['ID', 'Type', 'TaskGroups'],
  listedJob: ['ID', 'Type', 'JobSummary'],
} as const;

/** A list of replies, each a list of records, is as deep as any goes. */
const MAX_DEPTH = 3;

const jobName = z.object({ ID: z.string(), Namespace: z.string() });

/** `limit` is how many entries of each list are looked at. */
function* recordsIn(
  value: unknown,
  limit: number,
  field = '',
  depth = 0,
): Generator<[Kind, Json, string]> {
  if (typeof value !== 'object' || value === null || depth > MAX_DEPTH) return;
  const kind = (Object.keys(KEYS) as Kind[]).find((one) => KEYS[one].every((key) => key in value));
  if (kind) return yield [kind, value as Json, field];
  const isList = Array.isArray(value);
  for (const [key, inner] of Object.entries(isList ? value.slice(0, limit) : value)) {
    const path = isList ? `${field}[${key}]` : [field, key].filter(Boolean).join('.');
    yield* recordsIn(inner, limit, path, depth + 1);
  }
}

/** Every file is asked this, so it looks only at the start of each list. */
export const isFromNomad = (document: unknown) => !recordsIn(document, 3).next().done;

export function savedIn(document: unknown) {
  const nodes = new Map<string, KnownNode>();
  const allocations = new Map<string, AllocationRow>();
  const jobs = new Map<string, Job>();
  for (const [kind, record, field] of recordsIn(document, Infinity)) {
    if (kind === 'allocation') {
      // An allocation's full record has its job in place of these two fields.
      const { Type: JobType, Version: JobVersion } = Object(record['Job']) as Json;
      const row = parseInput(allocationRow, { JobType, JobVersion, ...record }, field);
      allocations.set(row.ID, row);
    } else if (kind === 'job') {
      const { ID: JobID, Namespace } = parseInput(jobName, record, field);
      jobs.set(jobKey({ Namespace, JobID }), parseInput(job, record, field));
    } else if (kind === 'node') {
      const row = parseInput(nodeRow, record, field);
      const detail = 'Meta' in record ? parseInput(nodeDetail, record, field) : undefined;
      // A node's own record says more than its row in the list, whichever comes first.
      if (detail || !nodes.has(row.ID)) nodes.set(row.ID, { ...row, detail });
    }
  }
  return { nodes: [...nodes.values()], allocations: [...allocations.values()], jobs };
}

export type Saved = ReturnType<typeof savedIn>;
