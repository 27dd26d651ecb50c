import type { DecisionKind } from '@berth/client';
import { useQuery } from '@tanstack/react-query';
import { DECISION_ROW, type DecisionRow } from './decisions';
import { every } from './queries';
import { berth } from './session';

/** The latest plans of each kind, newest first. The history is filtered by one kind at a time. */
export function usePlanList(
  clusterId: string | undefined,
  kinds: readonly DecisionKind[],
  first: number,
) {
  return useQuery({
    queryKey: ['plans', clusterId, kinds, first],
    queryFn: async ({ signal }): Promise<DecisionRow[]> => {
      const pages = await Promise.all(
        kinds.map((kind) => {
          const __args = { filter: { clusterId, kind }, first };
          return berth().query({ decisions: { __args, nodes: DECISION_ROW } }, { signal });
        }),
      );
      return pages
        .flatMap(({ decisions }) => decisions.nodes)
        .sort((a, b) => (a.id < b.id ? 1 : -1));
    },
    refetchInterval: every(5000),
  });
}
