// Whether the cluster can do without a node. A plan and the check before a hand-over both go by this.
import { messageOf } from '@berth/sdk';
import type { ApiClient } from '../api/client.js';
import type { NodeRow, Resources } from '../api/resources.js';
import { cephProblem, readCeph, type CephStatus } from './ceph.js';
import { ONE_VOTE_EACH, quorumProblem, readVotes, type Votes } from './quorum.js';

const READ_LIMIT_MS = 5000;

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
