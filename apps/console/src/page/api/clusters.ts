import type { Cluster as FullCluster, Selected } from '@berth/client';
import { ALL, useRead } from './queries';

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

export const useCluster = (id: string) =>
  useRead({ cluster: { __args: { id }, ...CLUSTER } }, { everyMs: 3000 });

/** Enough of each cluster to choose one. */
export function useClusterList() {
  const templates = { id: true, name: true } as const;
  return useRead(
    { clusters: { id: true, connector: true, stale: true, templates } },
    { everyMs: 30_000 },
  );
}
