import { useRead } from './queries';

/** The clusters that have a history, as choices. Those that were removed come last. */
export function useClusterChoices(enabled = true) {
  const options = { enabled, everyMs: 30_000 };
  const inUse = useRead({ clusters: { id: true } }, options);
  const removed = useRead({ removedClusters: { id: true } }, options);
  const data = inUse.data && [
    ...inUse.data.map(({ id }) => ({ value: id, label: id })),
    ...(removed.data ?? []).map(({ id }) => ({ value: id, label: `${id} (removed)` })),
  ];
  return { data, error: inUse.error, refetch: inUse.refetch };
}

/** A cluster's nodes of today. They only help to name a node, so a failure leaves the list empty. */
export function useNodeNames(clusterId: string | undefined) {
  const cluster = { __args: { id: clusterId ?? '' }, nodes: { id: true, name: true } } as const;
  return (
    useRead({ cluster }, { enabled: clusterId !== undefined, staleTime: 60_000 }).data?.nodes ?? []
  );
}
