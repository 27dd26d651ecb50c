import type { Cluster as FullCluster, Selected } from '@berth/client';
import { useQuery } from '@tanstack/react-query';
import { ALL, every } from './queries';
import { berth } from './session';

const CLUSTER = {
  ...ALL,
  nodes: { ...ALL, taints: ALL },
  storages: ALL,
  pools: { ...ALL, flavors: ALL },
  pending: ALL,
  imbalance: ALL,
  cooldowns: ALL,
} as const;

export type Cluster = Selected<FullCluster, typeof CLUSTER>;
export type Node = Cluster['nodes'][number];
export type Storage = Cluster['storages'][number];
export type Cooldown = Cluster['cooldowns'][number];

export function useCluster(id: string) {
  return useQuery({
    queryKey: ['cluster', id],
    queryFn: async ({ signal }) =>
      (await berth().query({ cluster: { __args: { id }, ...CLUSTER } }, { signal })).cluster,
    refetchInterval: every(3000),
  });
}

/** Enough of each cluster to choose one. */
export function useClusterList() {
  const clusters = {
    id: true,
    connector: true,
    stale: true,
    templates: { id: true, name: true },
  } as const;
  return useQuery({
    queryKey: ['clusterList'],
    queryFn: async ({ signal }) => (await berth().query({ clusters }, { signal })).clusters,
    refetchInterval: every(30_000),
  });
}
