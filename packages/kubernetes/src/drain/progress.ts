// Kubernetes has no drain of its own, so each look at one also evicts what may go next.
import { someOf } from '@berth/connector-kit';
import type { DrainOrder, DrainProgress } from '@berth/sdk';
import type { ApiClient } from '../api/client.js';
import { PODS } from '../api/lists.js';
import { conditionOf, namespaceOf, qualifiedName, type PodObject } from '../api/objects.js';
import { isExpendable, isFinished, isStopping, needsNode } from '../mapping/pods.js';
import { attachedTo } from './attachments.js';
import { evict } from './evictions.js';
import { drainOf, readNode, removerOf, saveDrain, type Drain } from './marks.js';
import { readOccupants, type Occupants } from './occupants.js';
import type { RemovalOptions } from './options.js';

export const GONE = 'Kubernetes no longer knows the node';
export const UNCORDONED = 'someone has uncordoned the node';
/** A look has 45 seconds, and the next one goes on. */
const MAX_EVICTIONS = 20;
/** A controller is a replica short while its pod waits for room, so that wait is brief. */
const ROOM_WAIT_MS = 30_000;
/** Most controllers replace a pod only once it is gone, and need a moment for that. */
const REPLACEMENT_LAG_MS = 1000;

const failed = (reason: string): DrainProgress => ({ state: 'failed', reason });
const waiting = (waitingFor: string): DrainProgress => ({ state: 'draining', waitingFor });

export const controllerOf = ({ metadata }: PodObject) =>
  metadata.ownerReferences?.find(({ controller }) => controller);

/** Only a ReplicaSet replaces a pod while that is still stopping. */
const isUnreplaced = (pod: PodObject) => controllerOf(pod)?.kind !== 'ReplicaSet';

const named = (pods: readonly PodObject[]) =>
  someOf(pods.map(({ metadata }) => qualifiedName(metadata)).sort());

/** The pods of the drain's controllers that do not run yet. Nothing says which pod replaces which. */
async function pendingOf(api: ApiClient, order: DrainOrder, drain: Drain, signal: AbortSignal) {
  if (!order.requireFit || drain.controllers.length === 0) return [];
  const pods = await api.list<PodObject>(PODS, signal, { fieldSelector: 'status.phase=Pending' });
  return pods.filter(
    (pod) =>
      drain.controllers.includes(controllerOf(pod)?.uid ?? '') &&
      pod.spec.nodeName !== order.nodeId &&
      !isStopping(pod) &&
      !isExpendable(pod),
  );
}

/**
 * The pods on other nodes for which a controller is short: new ones that run and are not Ready yet,
 * and those that are stopping, as in another drain. One that has long been unready is no replacement.
 */
async function unavailableOf(
  api: ApiClient,
  { nodeId, requireFit }: DrainOrder,
  staying: readonly PodObject[],
  since: number,
  signal: AbortSignal,
) {
  const controllers = new Set<string | undefined>(
    staying.flatMap((pod) => controllerOf(pod)?.uid ?? []),
  );
  const isUnavailable = (pod: PodObject) =>
    isStopping(pod)
      ? isUnreplaced(pod)
      : conditionOf(pod, 'Ready')?.status === 'False' &&
        Date.parse(pod.metadata.creationTimestamp ?? '') >= since;
  const found: PodObject[] = [];
  for (const namespace of new Set(requireFit ? staying.map(namespaceOf) : [])) {
    const fieldSelector = `metadata.namespace=${namespace}`;
    for (const pod of await api.list<PodObject>(PODS, signal, { fieldSelector })) {
      const isRelated = controllers.has(controllerOf(pod)?.uid) && pod.spec.nodeName !== nodeId;
      if (isRelated && !isFinished(pod) && !isExpendable(pod) && isUnavailable(pod))
        found.push(pod);
    }
  }
  return found;
}

/** One pod of each controller, once its last one has been replaced. */
function nextToEvict({ staying, stopping }: Occupants, awaited: readonly PodObject[]): PodObject[] {
  const busy = new Set(
    [...awaited, ...stopping.filter(isUnreplaced)].map((pod) => controllerOf(pod)?.uid),
  );
  return staying.filter((pod) => {
    const uid = controllerOf(pod)?.uid;
    return uid === undefined || (!busy.has(uid) && busy.add(uid));
  });
}

/** Undefined once nothing is left to wait for. */
function waitOf(
  { staying, stopping }: Occupants,
  pending: readonly PodObject[],
  unavailable: readonly PodObject[],
) {
  const unplaced = pending.filter(needsNode);
  if (unplaced.length > 0) return `room on another node for ${named(unplaced)}`;
  if (pending.length > 0) return `${named(pending)} to start`;
  if (unavailable.length > 0) return `${named(unavailable)} to be Ready or replaced`;
  const left = [...stopping, ...staying];
  return left.length > 0 ? `pods to stop: ${named(left)}` : undefined;
}

export async function progress(
  api: ApiClient,
  { drainTimeoutSeconds }: RemovalOptions,
  order: DrainOrder,
  signal: AbortSignal,
): Promise<DrainProgress> {
  const node = await readNode(api, order.nodeId, signal);
  if (!node) return failed(GONE);
  if (removerOf(node) !== order.decisionId)
    return failed("the node no longer has Berth's mark, or another node has its name");
  if (!node.spec?.unschedulable) return failed(UNCORDONED);
  const drain = drainOf(node);
  if (!drain) return { state: 'absent' };

  const occupants = await readOccupants(api, node, signal);
  if (occupants.obstacle) return failed(occupants.obstacle);
  // A pod that tolerates the cordon could come back after each eviction.
  const latecomers = occupants.staying.filter(
    ({ metadata }) => !drain.pods.includes(metadata.uid!),
  );
  if (latecomers.length > 0) return failed(`the node has got new work: ${named(latecomers)}`);
  const pending = await pendingOf(api, order, drain, signal);
  const now = Date.now();
  const unplaced = pending.filter(needsNode);
  if (unplaced.length > 0 && now - drain.advancedAt >= ROOM_WAIT_MS)
    return failed(`no other node has room for ${named(unplaced)}`);

  const since = drain.advancedAt - drainTimeoutSeconds * 1000;
  const unavailable = await unavailableOf(api, order, occupants.staying, since, signal);
  const evicted: PodObject[] = [];
  let held: string | undefined;
  // While some work has no room, further evictions would only take more of it down.
  for (const pod of unplaced.length > 0
    ? []
    : nextToEvict(occupants, [...pending, ...unavailable])) {
    const eviction = await evict(api, pod, signal);
    if (eviction.state === 'refused') return failed(eviction.reason);
    if (eviction.state === 'held') held ??= eviction.waitingFor;
    else if (evicted.push(pod) === MAX_EVICTIONS) break;
  }
  if (evicted.length > 0) {
    await saveDrain(api, order.nodeId, { ...drain, advancedAt: Date.now() }, signal);
    return waiting(`pods to stop: ${named(evicted)}`);
  }

  let waitingFor = held ?? waitOf(occupants, pending, unavailable);
  if (waitingFor === undefined) {
    const attached = await attachedTo(api, node, occupants.daemonVolumes, signal);
    if ('refused' in attached) return failed(attached.refused);
    if (attached.length > 0) waitingFor = `volumes to detach: ${someOf(attached)}`;
  }
  if (waitingFor !== undefined) {
    // A `deletionTimestamp` is the end of the pod's grace period, which may be hours.
    const graceEnds = occupants.stopping.map(({ metadata }) =>
      Date.parse(metadata.deletionTimestamp!),
    );
    // A pod's replacement and its volumes need their time once it is gone, however long it took to stop.
    if (graceEnds.some((end) => end > now) && now - drain.advancedAt >= ROOM_WAIT_MS)
      await saveDrain(api, order.nodeId, { ...drain, advancedAt: now }, signal);
    return now >= Math.max(drain.advancedAt, ...graceEnds) + drainTimeoutSeconds * 1000
      ? failed(`the drain waited ${drainTimeoutSeconds} s for ${waitingFor}`)
      : waiting(waitingFor);
  }
  if (drain.controllers.length === 0) return { state: 'drained' };
  const { emptyAt = now } = drain;
  if (drain.emptyAt === undefined)
    await saveDrain(api, order.nodeId, { ...drain, emptyAt }, signal);
  return now - emptyAt >= REPLACEMENT_LAG_MS
    ? { state: 'drained' }
    : waiting('its pods to be replaced');
}
