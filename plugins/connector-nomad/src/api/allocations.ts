import { z } from '@berth/sdk';
import type { ApiClient } from './client.js';
import { jobPath, type JobId } from './jobs.js';
import { nodePath, resources } from './nodes.js';
import { lifecycle, listOf, networks, recordOf } from './shapes.js';

const ENDED = ['complete', 'failed', 'lost'];

const allocation = z.object({
  ID: z.string(),
  Name: z.string(),
  Namespace: z.string(),
  JobID: z.string(),
  TaskGroup: z.string(),
  DesiredStatus: z.string(),
  ClientStatus: z.string(),
  CreateIndex: z.number(),
});

const allocatedResources = z.object({
  Tasks: recordOf(resources.extend({ Networks: networks })),
  TaskLifecycles: recordOf(lifecycle.nullish()),
  Shared: z
    .object({
      DiskMB: z.number().nullish(),
      Networks: networks,
      Ports: listOf(z.object({ Value: z.number() })),
    })
    .nullish(),
});

export const allocationRow = allocation.extend({
  NodeID: z.string(),
  JobType: z.string(),
  JobVersion: z.number(),
  AllocatedResources: allocatedResources.nullish(),
});

const jobAllocation = allocation.extend({
  /** Nomad judges the health of a service's allocation by its `migrate` or `update` block. */
  DeploymentStatus: z.object({ Healthy: z.boolean().nullish() }).nullish(),
});

const allocationDetail = allocation.extend({
  Job: z.object({ Type: z.string() }).nullish(),
  DesiredTransition: z.object({ Migrate: z.boolean().nullish() }).nullish(),
  /** In nanoseconds. */
  ModifyTime: z.number(),
});

type Allocation = z.output<typeof allocation>;
export type AllocationRow = z.output<typeof allocationRow>;
export type Lifecycle = z.output<typeof lifecycle>;
export type JobAllocation = z.output<typeof jobAllocation>;
export type AllocationDetail = z.output<typeof allocationDetail>;

/** Its tasks have really stopped. */
export const hasEnded = ({ ClientStatus }: Allocation) => ENDED.includes(ClientStatus);

export const isToldToStop = ({ DesiredStatus }: Allocation) =>
  DesiredStatus === 'stop' || DesiredStatus === 'evict';

export const isMeantToRun = (one: Allocation) => !hasEnded(one) && !isToldToStop(one);

/** A namespace's name has no slash. */
export const jobKey = ({ Namespace, JobID }: JobId) => `${Namespace}/${JobID}`;

/** Those of every namespace that have not ended. */
export function listAllocations(client: ApiClient, withSizes: boolean, signal: AbortSignal) {
  return client.list('/allocations', allocationRow, signal, {
    namespace: '*',
    resources: String(withSizes),
    task_states: 'false',
    filter: ENDED.map((status) => `ClientStatus != "${status}"`).join(' and '),
  });
}

/** All allocations of the job that `one` belongs to. */
export function readJobAllocations(client: ApiClient, one: Allocation, signal: AbortSignal) {
  const path = `${jobPath(one.JobID)}/allocations`;
  return client.get(path, z.array(jobAllocation), signal, { namespace: one.Namespace });
}

export function stopAllocation(client: ApiClient, { ID }: Allocation, signal: AbortSignal) {
  return client.post(`/allocation/${encodeURIComponent(ID)}/stop`, {}, signal);
}

export function readAllocationsOn(client: ApiClient, nodeId: string, signal: AbortSignal) {
  return client.get(`${nodePath(nodeId)}/allocations`, z.array(allocationDetail), signal);
}
