import { z } from '@berth/sdk';
import { unlessMissing } from '../errors.js';
import type { ApiClient } from './client.js';

export const resources = z.object({
  Cpu: z.object({ CpuShares: z.number().nullish() }).nullish(),
  Memory: z.object({ MemoryMB: z.number().nullish() }).nullish(),
});

const nodeState = z.object({
  ID: z.string(),
  Status: z.string(),
  Drain: z.boolean(),
  SchedulingEligibility: z.string(),
  LastDrain: z
    .object({
      Status: z.string(),
      StartedAt: z.string().transform(Date.parse),
      Meta: z.record(z.string(), z.string()).nullish(),
    })
    .nullish(),
});

const nodeRow = nodeState.extend({
  Name: z.string(),
  Address: z.string().nullish(),
  Datacenter: z.string(),
  NodeClass: z.string().nullish(),
  NodePool: z.string().nullish(),
  CreateIndex: z.number(),
  ModifyIndex: z.number(),
  NodeResources: resources.nullish(),
  ReservedResources: resources.nullish(),
});

const nodeDetail = nodeState.extend({
  DrainStrategy: z.object({ Deadline: z.number() }).nullish(),
  /** The last ten, oldest first. */
  Events: z.array(z.object({ Message: z.string() })).nullish(),
});

export type Resources = z.output<typeof resources>;
export type NodeRow = z.output<typeof nodeRow>;
export type NodeDetail = z.output<typeof nodeDetail>;

export const nodePath = (id: string) => `/node/${encodeURIComponent(id)}`;

export const isEligible = (node: z.output<typeof nodeState>) =>
  node.SchedulingEligibility === 'eligible';

export function listNodes(client: ApiClient, signal: AbortSignal): Promise<NodeRow[]> {
  return client.list('/nodes', nodeRow, signal, { resources: 'true' });
}

/** Undefined when Nomad does not know it. */
export function readNode(client: ApiClient, id: string, signal: AbortSignal) {
  return client.get(nodePath(id), nodeDetail, signal).catch(unlessMissing('node'));
}
