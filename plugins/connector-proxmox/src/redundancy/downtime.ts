// Whether the cluster can do without a node. A plan and the check before a hand-over both go by this.
import { messageOf } from '@berth/sdk';
import type { ApiClient } from '../api/client.js';
import type { NodeRow, Resources } from '../api/resources.js';
import { cephProblem, readCeph, type CephStatus } from './ceph.js';
import { ONE_VOTE_EACH, quorumProblem, readVotes, type Votes } from './quorum.js';

const READ_LIMIT_MS = 5000;
const KEEP_MS = 60_000;

export type Redundancy =
  { readonly votes: Votes; readonly ceph?: CephStatus } | { readonly unreadable: string };

export function tryRedundancy(client: ApiClient, resources: Resources): Promise<Redundancy> {
  return client.within(READ_LIMIT_MS, async (limited) => {
    try {
      const [votes, ceph] = await Promise.all([
        resources.nodes.length > 1 ? readVotes(limited) : ONE_VOTE_EACH,
        readCeph(limited, resources.storages),
      ]);
      return { votes, ceph };
    } catch (error) {
      return { unreadable: limited.signal.aborted ? 'no answer in time' : messageOf(error) };
    }
  });
}

export function whyMustStayUp(
  name: string,
  nodes: readonly NodeRow[],
  known: Redundancy = { votes: ONE_VOTE_EACH },
): string | undefined {
  if ('unreadable' in known)
    return `Berth needs corosync's votes and Ceph's health, and cannot read them: ${known.unreadable}`;
  return quorumProblem(name, nodes, known.votes) ?? (known.ceph && cephProblem(name, known.ceph));
}

/** For surveys. Good news is kept for a while, since a hand-over asks again. Bad news is not, so that nothing waits longer than it must. */
export class RedundancyCache {
  #last?: { readonly at: number; readonly known: Redundancy };

  async read(client: ApiClient, resources: Resources): Promise<Redundancy> {
    const { nodes } = resources;
    const isGood = (known: Redundancy) =>
      nodes.every(({ node }) => whyMustStayUp(node, nodes, known) === undefined);
    if (!this.#last || Date.now() - this.#last.at > KEEP_MS || !isGood(this.#last.known))
      this.#last = { at: Date.now(), known: await tryRedundancy(client, resources) };
    return this.#last.known;
  }
}
