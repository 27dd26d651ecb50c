import { findingOf, hasStatus, orOnStatus } from '@berth/connector-kit';
import type { Drainer, DrainOrder, Finding } from '@berth/sdk';
import type { ApiClient } from '../api/client.js';
import { ATTACHMENTS, NODES } from '../api/lists.js';
import type { NodeObject } from '../api/objects.js';
import { fixForRights, type Right } from '../api/rights.js';
import { attachedTo } from './attachments.js';
import { EVICTIONS } from './evictions.js';
import { drainOf, readNode, removerOf, saveDrain, setRemover } from './marks.js';
import { readOccupants } from './occupants.js';
import type { RemovalOptions } from './options.js';
import { controllerOf, GONE, progress, UNCORDONED } from './progress.js';

const RIGHTS: readonly Right[] = [
  ['patch', NODES],
  ['create', EVICTIONS],
];

/** Why Berth must not take over a node, going by its cordon. */
function interference(node: NodeObject, { decisionId, wasCordoned }: DrainOrder) {
  const remover = removerOf(node);
  if (!node.spec?.unschedulable)
    return remover === decisionId || wasCordoned ? UNCORDONED : undefined;
  return remover === decisionId || wasCordoned ? undefined : 'someone else has cordoned the node';
}

/** Trying again would not help. */
function refuseIfDenied(error: unknown) {
  if (!hasStatus(error, 403)) throw error;
  return { refused: error.message };
}

async function cordon(api: ApiClient, order: DrainOrder, signal: AbortSignal) {
  const fix = await fixForRights(api, RIGHTS, signal);
  if (fix) return { refused: `Berth may not drain the node; ${fix}` };
  const node = await readNode(api, order.nodeId, signal);
  if (!node) return { refused: GONE };
  const refused = interference(node, order);
  if (refused) return { refused };
  if (removerOf(node) !== order.decisionId)
    await setRemover(api, node, order.decisionId, true, signal);
  return undefined;
}

/** It only writes down what is to go. The evictions are in `progress`, so none happens without Berth. */
async function drain(api: ApiClient, order: DrainOrder, signal: AbortSignal) {
  const node = await readNode(api, order.nodeId, signal);
  if (!node) return { refused: GONE };
  if (removerOf(node) !== order.decisionId || !node.spec?.unschedulable)
    return { refused: UNCORDONED };
  if (drainOf(node)) return undefined;
  const { staying, daemonVolumes, obstacle } = await readOccupants(api, node, signal);
  if (obstacle) return { refused: obstacle };
  const attached = await attachedTo(api, node, daemonVolumes, signal);
  if ('refused' in attached) return attached;
  const pods = staying.map(({ metadata }) => metadata.uid!);
  const controllers = [...new Set(staying.flatMap((pod) => controllerOf(pod)?.uid ?? []))];
  await saveDrain(api, order.nodeId, { pods, controllers, advancedAt: Date.now() }, signal);
  return undefined;
}

/** Undefined where the options leave the drain to the client. */
export function createDrainer(api: ApiClient, options: RemovalOptions): Drainer | undefined {
  if (options.nodeRemoval === 'client') return undefined;
  return {
    cordon: (order, signal) => cordon(api, order, signal).catch(refuseIfDenied),
    drain: (order, signal) => drain(api, order, signal).catch(refuseIfDenied),
    progress: (order, signal) => progress(api, options, order, signal),
    async restore({ nodeId, decisionId, wasCordoned }, signal) {
      const node = await readNode(api, nodeId, signal);
      if (!node || removerOf(node) !== decisionId) return undefined;
      const staysCordoned = wasCordoned && node.spec?.unschedulable === true;
      await setRemover(api, node, null, staysCordoned, signal).catch(orOnStatus(404, undefined));
      return { undid: drainOf(node) ? 'drain' : 'cordon' };
    },
  };
}

export async function checkDraining(
  api: ApiClient,
  { nodeRemoval }: RemovalOptions,
  signal: AbortSignal,
): Promise<Finding> {
  if (nodeRemoval === 'client') {
    const message =
      'Your client drains and deletes the nodes that are to go; with nodeRemoval: delete, Berth does';
    return { level: 'ok', message };
  }
  try {
    const fix = await fixForRights(api, RIGHTS, signal);
    const message = `nodeRemoval is ${nodeRemoval}, but Berth may not drain nodes`;
    if (fix) return { level: 'error', message, fix };
    const forVolumes = await fixForRights(api, [['list', ATTACHMENTS]], signal);
    return forVolumes
      ? {
          level: 'warning',
          message: 'Berth drains no node with an attached volume',
          fix: forVolumes,
        }
      : { level: 'ok', message: 'Berth may cordon nodes and evict pods' };
  } catch (error) {
    return findingOf(error);
  }
}
