// A drainer keeps nothing between calls, so what it must remember is on the node.
import { parseJson } from '@berth/connector-kit';
import { z } from '@berth/sdk';
import type { ApiClient } from '../api/client.js';
import { NODES } from '../api/lists.js';
import type { NodeObject } from '../api/objects.js';
import { REMOVAL } from '../mapping/names.js';

const DRAIN = 'berth/drain';

const drainSchema = z.object({
  /** The uids of the pods that were to be evicted, and of their controllers. */
  pods: z.array(z.string()),
  controllers: z.array(z.string()),
  /** When the drain began, last evicted a pod or last saw one in its grace period, by Berth's clock. */
  advancedAt: z.number(),
  emptyAt: z.number().optional(),
});

export type Drain = z.output<typeof drainSchema>;

/** Undefined once it is gone. It is listed, since every account of Berth's has that right. */
export async function readNode(api: ApiClient, name: string, signal: AbortSignal) {
  const fieldSelector = `metadata.name=${name}`;
  return (await api.list<NodeObject>(NODES, signal, { fieldSelector })).at(0);
}

/** The id of the decision that is removing the node. */
export const removerOf = ({ metadata }: NodeObject) => metadata.annotations?.[REMOVAL];

export function drainOf({ metadata }: NodeObject): Drain | undefined {
  return drainSchema.safeParse(parseJson(metadata.annotations?.[DRAIN] ?? '')).data;
}

/** Sets the mark and the cordon in one write, which fails if the node has changed since it was read. */
export async function setRemover(
  api: ApiClient,
  { metadata: { name, resourceVersion } }: NodeObject,
  decisionId: string | null,
  unschedulable: boolean,
  signal: AbortSignal,
): Promise<void> {
  const metadata = { resourceVersion, annotations: { [REMOVAL]: decisionId, [DRAIN]: null } };
  await api.patch({ ...NODES, name }, { metadata, spec: { unschedulable } }, signal);
}

/** It has no precondition, since the kubelet writes the node too. It means nothing without the mark. */
export async function saveDrain(api: ApiClient, name: string, drain: Drain, signal: AbortSignal) {
  const annotations = { [DRAIN]: JSON.stringify(drain) };
  await api.patch({ ...NODES, name }, { metadata: { annotations } }, signal);
}
