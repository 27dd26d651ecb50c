import { hasStatus } from '@berth/connector-kit';
import type { Drainer, DrainOrder } from '@berth/sdk';
import type { ApiClient } from '../api/client.js';
import { unlessMissing } from '../api/errors.js';
import { NODE_WRITE_FIX } from '../api/fixes.js';
import { isEligible, nodePath, readNode, type NodeDetail } from '../api/nodes.js';
import type { NomadOptions } from '../api/options.js';
import { drainMeta, drainOwner, isTagged } from '../mapping/drain-history.js';
import { requireFullView } from '../read/access.js';
import { GONE, progress } from './progress.js';

function obstacleOn(node: NodeDetail, order: DrainOrder): string | undefined {
  if (drainOwner(node, order) === 'other') {
    if (node.Drain) return 'someone else is draining the node';
    if (node.LastDrain?.Status === 'complete') return 'someone else has drained the node';
    if (!order.wasCordoned) return 'someone else began to drain the node, and left it ineligible';
  }
  return node.Status === 'ready' ? undefined : `the node is ${node.Status}`;
}

/** Nomad does not record who made a node ineligible. Berth's own cordon comes before its drain, or late. */
function mayBeOwnCordon(node: NodeDetail, order: DrainOrder): boolean {
  if (order.wasRestored) return order.unanswered?.includes('cordon') ?? false;
  return !isTagged(node, order.decisionId);
}

/** Trying again would not help, and nothing has been changed yet. */
function refuseIfDenied(error: unknown) {
  if (!hasStatus(error, 403)) throw error;
  return { refused: `the token lacks node write; ${NODE_WRITE_FIX}` };
}

export function createDrainer(client: ApiClient, options: NomadOptions): Drainer {
  const post = (order: DrainOrder, action: string, body: object, signal: AbortSignal) =>
    client.post(`${nodePath(order.nodeId)}/${action}`, body, signal).then(() => undefined);

  async function purge(order: DrainOrder, signal: AbortSignal): Promise<boolean> {
    const node = await readNode(client, order.nodeId, signal);
    // A client that is still alive would register again.
    if (node && node.Status !== 'down') return false;
    if (node) await post(order, 'purge', {}, signal).catch(unlessMissing('node'));
    return true;
  }

  /** Nomad keeps a node ineligible when it registers again. */
  async function readmit(order: DrainOrder, signal: AbortSignal): Promise<boolean> {
    const node = await readNode(client, order.nodeId, signal);
    if (node && node.Status !== 'down') return false;
    if (node && !order.wasCordoned && drainOwner(node, order) === 'berth')
      await post(order, 'eligibility', { Eligibility: 'eligible' }, signal);
    return true;
  }

  return {
    async cordon(order, signal) {
      const node = await readNode(client, order.nodeId, signal);
      if (!node) return { refused: GONE };
      if (isTagged(node, order.decisionId)) return undefined;
      const refused = obstacleOn(node, order);
      if (refused) return { refused };
      if (!isEligible(node)) return undefined;
      const body = { Eligibility: 'ineligible' };
      return post(order, 'eligibility', body, signal).catch(refuseIfDenied);
    },

    async drain(order, signal) {
      await requireFullView(client, signal);
      // Nomad has no compare-and-set for a drain, so the node is read last, just before the post.
      const node = await readNode(client, order.nodeId, signal);
      if (!node) return { refused: GONE };
      if (isTagged(node, order.decisionId)) return undefined;
      const refused = obstacleOn(node, order);
      if (refused) return { refused };
      if (isEligible(node)) return { refused: 'someone made the node eligible again' };
      // At a deadline Nomad stops all that is left, whatever the jobs' migrate blocks say. So it
      // is given none, and a drain is safe even if Berth is not there to end it.
      const DrainSpec = { Deadline: 0, IgnoreSystemJobs: options.node_drain_ignore_system_jobs };
      const body = { DrainSpec, Meta: drainMeta(order.decisionId) };
      return post(order, 'drain', body, signal).catch(refuseIfDenied);
    },

    progress: (order, signal) => progress(client, options, order, signal),

    async restore(order, signal) {
      const node = await readNode(client, order.nodeId, signal);
      if (!node) return undefined;
      const owner = drainOwner(node, order);
      if (owner === 'other' || (!owner && !mayBeOwnCordon(node, order))) return undefined;
      if (node.Drain) {
        await post(order, 'drain', { DrainSpec: null, MarkEligible: !order.wasCordoned }, signal);
      } else if (!order.wasCordoned && !isEligible(node)) {
        await post(order, 'eligibility', { Eligibility: 'eligible' }, signal);
      } else return undefined;
      return { undid: owner ? 'drain' : 'cordon' };
    },

    ...(options.node_purge ? { purge } : { readmit }),
  };
}
