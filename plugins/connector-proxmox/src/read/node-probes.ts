import { z } from '@berth/sdk';
import pLimit from 'p-limit';
import type { ApiClient } from '../api/client.js';
import { waitAtMost, withDeadline } from '../api/deadline.js';
import { StatusError } from '../errors.js';
import type { NodeObservation } from '../mapping/nodes.js';

const PROBES_PER_POLL = 8;
const PARALLEL_RECHECKS = 8;
const ANSWER_WITHIN_MS = 1500;
const GRACE_MS = 500;
const ROUND_LIMIT_MS = 4000;

const nodeStatus = z
  .object({ cpuinfo: z.object({ model: z.string() }) })
  .nullable()
  .catch(null);

interface ProbedNode {
  readonly name: string;
  /** The round in which it was last asked; 0 for never. */
  round: number;
  unreachable?: string;
  cpuModel?: string;
}

/** Finds the nodes that count as online but cannot be called. */
export class NodeProbes {
  #nodes = new Map<string, ProbedNode>();
  #round = 0;

  of(name: string): NodeObservation {
    const { unreachable, cpuModel } = this.#nodes.get(name) ?? {};
    return { unreachable, cpuModel };
  }

  /** Asks the nodes that have waited longest, and every flagged one. */
  async refresh(client: ApiClient, onlineNodes: readonly string[], signal: AbortSignal) {
    this.#round++;
    this.#nodes = new Map(
      onlineNodes.toSorted().map((name) => [name, this.#nodes.get(name) ?? { name, round: 0 }]),
    );
    const queue = [...this.#nodes.values()].sort((a, b) => a.round - b.round);
    const due = queue.filter((node) => !node.unreachable).slice(0, PROBES_PER_POLL);
    const flagged = queue.filter((node) => node.unreachable);

    await withDeadline(ROUND_LIMIT_MS, signal, async (round) => {
      const silent = new Set(due);
      const probes = Promise.all(
        due.map((node) => this.#probe(client, node, round).then(() => silent.delete(node))),
      );
      const rechecks = pLimit(PARALLEL_RECHECKS).map(flagged, (node) =>
        this.#probe(client, node, round),
      );
      await waitAtMost(ANSWER_WITHIN_MS, Promise.all([probes, rechecks]));
      if (silent.size === 0) return;

      // Silence may only mean a queue at the API. Once a later call is served, that queue is gone.
      const [laterCall] = await Promise.allSettled([client.get('/version', z.unknown(), round)]);
      if (laterCall.status === 'rejected') return;
      await waitAtMost(GRACE_MS, probes);
      for (const node of silent) node.unreachable = 'timed out';
    });
  }

  async #probe(client: ApiClient, node: ProbedNode, signal: AbortSignal): Promise<void> {
    if (signal.aborted) return;
    node.round = this.#round;
    try {
      const path = `/nodes/${encodeURIComponent(node.name)}/status`;
      const status = await client.get(path, nodeStatus, signal);
      node.unreachable = undefined;
      if (status) node.cpuModel = client.quote(status.cpuinfo.model);
    } catch (error) {
      // A failure on the way to the API says nothing about the node behind it.
      if (!(error instanceof StatusError)) return;
      node.unreachable = error.isForwardingFailure ? `${error.status} ${error.reason}` : undefined;
    }
  }
}
