import { z } from '@berth/sdk';
import type { ApiClient } from './client.js';
import { unlessMissing } from './errors.js';
import { lifecycle, listOf, networks, recordOf } from './shapes.js';

const flag = z.boolean().nullish();
const figure = z.number().nullish();
const constraint = z.object({ LTarget: z.string(), Operand: z.string(), RTarget: z.string() });

const mounts = listOf(
  z.object({
    type: z.string().nullish(),
    source: z.string().nullish(),
    readonly: z.unknown().optional(),
    options: z.unknown().optional(),
  }),
);

/** How drivers reach what lies on the host. The rest may hold secrets, and is not kept. */
const driverConfig = z.object({
  volumes: listOf(z.string()),
  volume_driver: z.string().nullish(),
  mount: mounts,
  mounts,
  /** The exec2 driver's, such as `rw:/srv/pg`. */
  unveil: listOf(z.string()),
  /** The qemu driver's disk. */
  image_path: z.string().nullish(),
});

const task = z.object({
  Driver: z.string(),
  // Each driver has a format of its own, and may use these keys in another way.
  Config: z.union([driverConfig.nullish(), z.unknown().transform(() => 'unknown' as const)]),
  Constraints: listOf(constraint),
  CSIPluginConfig: z.object({}).nullish(),
  Secrets: listOf(z.object({ Provider: z.string() })),
  Lifecycle: lifecycle.nullish(),
  Resources: z
    .object({
      CPU: figure,
      Cores: figure,
      MemoryMB: figure,
      SecretsMB: figure,
      Devices: listOf(z.unknown()),
      Networks: networks,
    })
    .nullish(),
});

const volume = z.object({ Type: z.string(), Source: z.string(), ReadOnly: flag, PerAlloc: flag });

const group = z.object({
  Name: z.string(),
  Count: z.number(),
  Meta: recordOf(z.string()),
  Constraints: listOf(constraint),
  Networks: networks,
  Volumes: recordOf(volume),
  EphemeralDisk: z.object({ Sticky: flag, Migrate: flag, SizeMB: figure }).nullish(),
  Update: z.object({ Canary: figure }).nullish(),
  Migrate: z.object({ MaxParallel: z.number() }).nullish(),
  ReschedulePolicy: z.object({ Attempts: z.number(), Unlimited: flag }).nullish(),
  Tasks: listOf(task),
});

export const job = z.object({
  Type: z.string(),
  Version: z.number(),
  Stop: flag,
  Meta: recordOf(z.string()),
  NodePool: z.string().nullish(),
  Datacenters: listOf(z.string()),
  Constraints: listOf(constraint),
  TaskGroups: listOf(group),
});

export type Constraint = z.output<typeof constraint>;
export type DriverConfig = z.output<typeof driverConfig>;
export type TaskGroup = z.output<typeof group>;
export type Job = z.output<typeof job>;
export type JobId = Readonly<Record<'Namespace' | 'JobID', string>>;

export const jobPath = (id: string) => `/job/${encodeURIComponent(id)}`;

/** Its latest version, by which Nomad places a replacement. Undefined when Nomad does not know it. */
export function readJob(
  client: ApiClient,
  { Namespace: namespace, JobID }: JobId,
  signal: AbortSignal,
) {
  return client.get(jobPath(JobID), job, signal, { namespace }).catch(unlessMissing('job'));
}

const jobRow = z.object({
  ID: z.string(),
  Namespace: z.string(),
  Stop: flag,
  JobModifyIndex: z.number(),
});

/** Nomad leaves out the namespaces in which the token lacks `list-jobs`. */
export function listSystemJobs(client: ApiClient, signal: AbortSignal) {
  return client.list('/jobs', jobRow, signal, { namespace: '*', filter: 'Type == "system"' });
}

const evaluation = z.object({ Namespace: z.string(), JobID: z.string(), CreateIndex: z.number() });

/** Each new version of a job leaves an evaluation. Listing the jobs themselves would need `list-jobs`. */
export function listEvaluations(client: ApiClient, signal: AbortSignal) {
  return client.list('/evaluations', evaluation, signal, {
    namespace: '*',
    filter: 'TriggeredBy != "node-update" and TriggeredBy != "queued-allocs"',
  });
}
