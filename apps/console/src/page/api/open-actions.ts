import { useQuery } from '@tanstack/react-query';
import { every } from './queries';
import { berth } from './session';

const OPEN = ['AWAITING_CLIENT', 'RUNNING', 'QUEUED'] as const;

const ACTION = {
  id: true,
  decisionId: true,
  status: true,
  on_Migration: { workloadName: true, fromNodeName: true, toNodeName: true },
  on_NodeService: { nodeName: true, expectedMoves: true },
  on_Levelling: { expectedMoves: true },
  on_DiskMove: { workloadName: true, diskId: true, fromStorageId: true, toStorageId: true },
  on_NodeRemoval: { nodeName: true },
  on_NodeOrder: { count: true, flavorId: true, zone: true },
} as const;

/** A cluster's actions that are under way, those that need someone first. */
export function useOpenActions(clusterId: string) {
  return useQuery({
    queryKey: ['openActions', clusterId],
    queryFn: async ({ signal }) => {
      const replies = await Promise.all(
        OPEN.map((status) =>
          berth().query(
            { actions: { __args: { clusterId, status, first: 1000 }, ...ACTION } },
            { signal },
          ),
        ),
      );
      // One that changes status between the reads is in two of them.
      const byId = new Map(replies.flatMap(({ actions }) => actions).map((one) => [one.id, one]));
      return [...byId.values()];
    },
    refetchInterval: every(5000),
  });
}
