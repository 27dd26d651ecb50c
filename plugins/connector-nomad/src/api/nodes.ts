import { z } from '@berth/sdk';
import type { ApiClient } from './client.js';
import { unlessMissing } from './errors.js';
import { listOf, recordOf } from './shapes.js';

export const resources = z.object({
  Cpu: z.object({ CpuShares: z.number().nullish() }).nullish(),
  Memory: z.object({ MemoryMB: z.number().nullish() }).nullish(),
});

const nodeResources = resources.extend({
  Disk: z.object({ DiskMB: z.number().nullish() }).nullish(),
});

const hostNetwork = z.object({
  Alias: z.string().nullish(),
  Address: z.string().nullish(),
  ReservedPorts: z.string().nullish(),
});

const hostVolume = z.object({
  /** Only a dynamic volume has one. */
  ID: z.string().nullish(),
  ReadOnly: z.boolean().nullish(),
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
  /** An older Nomad leaves it out of the list. */
  HostVolumes: z.record(z.string(), hostVolume).nullish(),
});

export const nodeRow = nodeState.extend({
  Name: z.string(),
  Address: z.string().nullish(),
  Datacenter: z.string(),
  NodeClass: z.string().nullish(),
  NodePool: z.string().nullish(),
  CreateIndex: z.number(),
  ModifyIndex: z.number(),
  Drivers: recordOf(z.object({ Detected: z.boolean(), Healthy: z.boolean() }).nullish()),
  NodeResources: nodeResources
    .extend({
      Networks: listOf(z.object({ Mode: z.string().nullish() })),
      NodeNetworks: listOf(z.object({ Addresses: listOf(hostNetwork) })),
    })
    .nullish(),
  ReservedResources: nodeResources
    .extend({ Networks: z.object({ ReservedHostPorts: z.string().nullish() }).nullish() })
    .nullish(),
});

export const nodeDetail = nodeState.extend({
  Attributes: recordOf(z.string()),
  Meta: recordOf(z.string()),
  /** 0 is no limit. */
  NodeMaxAllocs: z.number().nullish(),
  DrainStrategy: z.object({ Deadline: z.number() }).nullish(),
  /** In seconds since the epoch. */
  StatusUpdatedAt: z.number().nullish(),
  /** The last ten, oldest first. */
  Events: z.array(z.object({ Message: z.string(), Timestamp: z.string().nullish() })).nullish(),
});

export type Resources = z.output<typeof resources>;
export type NodeRow = z.output<typeof nodeRow>;
export type NodeDetail = z.output<typeof nodeDetail>;

/** A node's row, with its own record once that has been read. */
export type KnownNode = NodeRow & { readonly detail: NodeDetail | undefined };

export const hostVolumesOf = (node: KnownNode) =>
  Object.entries(node.HostVolumes ?? node.detail?.HostVolumes ?? {});

export const hostNetworksOf = ({ NodeResources }: NodeRow) =>
  NodeResources?.NodeNetworks.flatMap((network) => network.Addresses) ?? [];

export const isUp = ({ Status }: NodeRow) => Status === 'ready' || Status === 'initializing';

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
