import { z } from '@berth/sdk';
import { unlessMissing } from '../errors.js';
import type { ApiClient } from './client.js';
import { nodePath, resources } from './nodes.js';

const ENDED = ['complete', 'failed', 'lost'];

const allocation = z.object({
  ID: z.string(),
  Name: z.string(),
  Namespace: z.string(),
  JobID: z.string(),
  TaskGroup: z.string(),
  DesiredStatus: z.string(),
  ClientStatus: z.string(),
});

const allocationRow = allocation.extend({
  NodeID: z.string(),
  JobType: z.string(),
  JobVersion: z.number(),
  CreateIndex: z.number(),
  AllocatedResources: z.object({ Tasks: z.record(z.string(), resources).nullish() }).nullish(),
});

const group = z.object({
  Name: z.string(),
  EphemeralDisk: z.object({ Migrate: z.boolean().nullish() }).nullish(),
});

const allocationDetail = allocation.extend({
  Job: z.object({ Type: z.string(), TaskGroups: z.array(group).nullish() }).nullish(),
  DesiredTransition: z.object({ Migrate: z.boolean().nullish() }).nullish(),
  NextAllocation: z.string().nullish(),
  /** In nanoseconds. */
  ModifyTime: z.number(),
});

type Allocation = z.output<typeof allocation>;
export type AllocationRow = z.output<typeof allocationRow>;
export type AllocationDetail = z.output<typeof allocationDetail>;

/** Its tasks have really stopped. */
export const hasEnded = ({ ClientStatus }: Allocation) => ENDED.includes(ClientStatus);

export const isToldToStop = ({ DesiredStatus }: Allocation) =>
  DesiredStatus === 'stop' || DesiredStatus === 'evict';

/** A namespace's name has no slash. */
export const jobKey = ({ Namespace, JobID }: Pick<Allocation, 'Namespace' | 'JobID'>) =>
  `${Namespace}/${JobID}`;

/** Those of every namespace that have not ended. */
export function listAllocations(client: ApiClient, withSizes: boolean, signal: AbortSignal) {
  return client.list('/allocations', allocationRow, signal, {
    namespace: '*',
    resources: String(withSizes),
    task_states: 'false',
    filter: ENDED.map((status) => `ClientStatus != "${status}"`).join(' and '),
  });
}

/** Undefined when Nomad does not know it. */
export function readAllocation(client: ApiClient, id: string, signal: AbortSignal) {
  const path = `/allocation/${encodeURIComponent(id)}`;
  return client.get(path, allocation, signal).catch(unlessMissing('alloc'));
}

export function readAllocationsOn(client: ApiClient, nodeId: string, signal: AbortSignal) {
  return client.get(`${nodePath(nodeId)}/allocations`, z.array(allocationDetail), signal);
}
