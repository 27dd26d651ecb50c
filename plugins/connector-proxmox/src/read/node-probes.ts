import { StatusError } from '@berth/connector-kit';
import { z } from '@berth/sdk';
import pLimit from 'p-limit';
import type { ApiClient } from '../api/client.js';
import { isForwardingFailure } from '../api/errors.js';
import type { HostStatus } from '../mapping/hosts.js';
import type { NodeObservation } from '../mapping/nodes.js';
import { readHostStatus } from './host.js';

const PROBES_PER_POLL = 8;
const ANSWER_WITHIN_MS = 1500;
const GRACE_MS = 500;
const ROUND = { ms: 4000, parallel: 8 };

interface ProbedNode {
  readonly name: string;
  /** The round in which it was last asked; 0 for never. */
  round: number;
  unreachable?: string;
  status?: HostStatus;
}

/** Waits for `work`, but no longer than `ms`, and leaves it running. */
async function waitAtMost(ms: number, work: Promise<unknown>): Promise<void> {
  let timer: NodeJS.Timeout | undefined;
  const timeUp = new Promise((resolve) => (timer = setTimeout(resolve, ms)));
  await Promise.race([work, timeUp]).finally(() => clearTimeout(timer));
}

/** Keeps each node's status, and finds the nodes that count as online but cannot be called. */
export class NodeProbes {
  #nodes = new Map<string, ProbedNode>();
  #round = 0;

  of(name: string): NodeObservation {
    const { unreachable, status } = this.#nodes.get(name) ?? {};
    return { unreachable, status };
  }

  /** Asks the nodes that the rotation has yet to learn about, as a plan needs to know them all, and the `young` ones again. */
  async complete(
    client: ApiClient,
    names: Iterable<string>,
    young: readonly string[],
  ): Promise<void> {
    const unknown = [...names].filter((name) => !this.of(name).status || young.includes(name));
    await client.each(ROUND, unknown, (limited, name) => {
      if (!this.#nodes.has(name)) this.#nodes.set(name, { name, round: 0 });
      return this.#probe(limited, this.#nodes.get(name)!);
    });
  }

  /** Asks the nodes that have waited longest, and every flagged one. */
  async refresh(client: ApiClient, onlineNodes: readonly string[]) {
    this.#round++;
    this.#nodes = new Map(
      onlineNodes.toSorted().map((name) => [name, this.#nodes.get(name) ?? { name, round: 0 }]),
    );
    const queue = [...this.#nodes.values()].sort((a, b) => a.round - b.round);
    const due = queue.filter((node) => !node.unreachable).slice(0, PROBES_PER_POLL);
    const flagged = queue.filter((node) => node.unreachable);

    await client.within(ROUND.ms, async (limited) => {
      const silent = new Set(due);
      const probes = Promise.all(
        due.map((node) => this.#probe(limited, node).then(() => silent.delete(node))),
      );
      const rechecks = pLimit(ROUND.parallel).map(flagged, (node) => this.#probe(limited, node));
      await waitAtMost(ANSWER_WITHIN_MS, Promise.all([probes, rechecks]));
      if (silent.size === 0) return;

      // Silence may only mean a queue at the API. Once a later call is served, that queue is gone.
      const [laterCall] = await Promise.allSettled([limited.get('/version', z.unknown())]);
      if (laterCall.status === 'rejected') return;
      await waitAtMost(GRACE_MS, probes);
      for (const node of silent) node.unreachable = 'timed out';
    });
  }

  async #probe(client: ApiClient, node: ProbedNode): Promise<void> {
    if (client.signal.aborted) return;
    node.round = this.#round;
    try {
      node.status = (await readHostStatus(client, node.name)) ?? node.status;
      node.unreachable = undefined;
    } catch (error) {
      // A failure on the way to the API says nothing about the node behind it.
      if (!(error instanceof StatusError)) return;
      node.unreachable = isForwardingFailure(error) ? `${error.status} ${error.reason}` : undefined;
    }
  }
}
