import pLimit from 'p-limit';
import type { ApiClient } from '../api/client.js';
import { isEligible, readNode, type NodeRow } from '../api/nodes.js';
import { isCordonedSinceDrain } from '../drain/history.js';

const PARALLEL_CALLS = 8;

/**
 * In the node list, a drained node looks like one that was drained long ago, went back to work
 * and is now merely ineligible. Only the node's own record tells them apart.
 */
export class DrainedNodes {
  #verdicts = new Map<string, boolean>();

  async among(nodes: readonly NodeRow[], client: ApiClient, signal: AbortSignal) {
    const suspects = nodes.filter(
      (node) =>
        node.Status === 'ready' && !isEligible(node) && node.LastDrain?.Status === 'complete',
    );
    const versionOf = (node: NodeRow) => `${node.ID} ${node.ModifyIndex}`;
    const verdicts = new Map<string, boolean>();
    await pLimit(PARALLEL_CALLS).map(suspects, async (node) => {
      const verdict =
        this.#verdicts.get(versionOf(node)) ??
        (await readNode(client, node.ID, signal).then(
          (detail) => detail && !isCordonedSinceDrain(detail),
          () => undefined,
        ));
      if (verdict !== undefined) verdicts.set(versionOf(node), verdict);
    });
    signal.throwIfAborted();
    this.#verdicts = verdicts;
    // In doubt it counts as drained, which keeps it from being picked.
    return new Set(
      suspects.filter((node) => verdicts.get(versionOf(node)) ?? true).map(({ ID }) => ID),
    );
  }
}
