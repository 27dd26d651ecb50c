import { z } from '@berth/sdk';
import type { ApiClient } from './client.js';

/** Go writes an empty list as null. */
const listOf = <Item>(item: z.ZodType<Item>) =>
  z
    .array(item)
    .nullish()
    .transform((items) => items ?? []);

const constraint = z.object({ LTarget: z.string(), Operand: z.string(), RTarget: z.string() });
const networks = listOf(z.object({ ReservedPorts: listOf(z.unknown()) }));

const task = z.object({
  Constraints: listOf(constraint),
  Resources: z
    .object({ Cores: z.number().nullish(), Devices: listOf(z.unknown()), Networks: networks })
    .nullish(),
});

const group = z.object({
  Name: z.string(),
  Constraints: listOf(constraint),
  Networks: networks,
  Volumes: z.record(z.string(), z.unknown()).nullish(),
  Tasks: listOf(task),
});

const job = z.object({
  NodePool: z.string().nullish(),
  Datacenters: listOf(z.string()),
  Constraints: listOf(constraint),
  TaskGroups: listOf(group),
});

const evaluation = z.object({
  Namespace: z.string(),
  JobID: z.string(),
  FailedTGAllocs: z.record(z.string(), z.unknown()).nullish(),
});

export type Constraint = z.output<typeof constraint>;
export type TaskGroup = z.output<typeof group>;
export type Job = z.output<typeof job>;

/** Its latest version, by which Nomad places a replacement. */
export function readJob(client: ApiClient, namespace: string, id: string, signal: AbortSignal) {
  return client.get(`/job/${encodeURIComponent(id)}`, job, signal, { namespace });
}

/** One for each job that has allocations waiting for room. */
export function listBlockedEvaluations(client: ApiClient, signal: AbortSignal) {
  return client.list('/evaluations', evaluation, signal, {
    namespace: '*',
    filter: 'Status == "blocked"',
  });
}
