import type { Cluster as FullCluster, Selected } from '@berth/client';
import { ALL, useRead } from './queries';

const SUMMARY = {
  id: true,
  connector: true,
  labels: true,
  observedAt: true,
  stale: true,
  error: true,
  warnings: true,
  paused: true,
  pauseReason: true,
  totals: ALL,
  imbalance: ALL,
} as const;

const CLUSTER = {
  ...SUMMARY,
  policy: true,
  deletable: true,
  nodes: { ...ALL, taints: ALL },
  storages: ALL,
  pools: { ...ALL, flavors: ALL },
  pending: ALL,
  cooldowns: ALL,
  rebalanceSchedule: ALL,
  balanceStorageSchedule: ALL,
  scaleInSchedule: ALL,
  scaleOutSchedule: ALL,
  consolidateSchedule: ALL,
} as const;

export type ClusterSummary = Selected<FullCluster, typeof SUMMARY>;
export type Cluster = Selected<FullCluster, typeof CLUSTER>;
export type Node = Cluster['nodes'][number];
export type Storage = Cluster['storages'][number];
export type Cooldown = Cluster['cooldowns'][number];

/** A read of all clusters costs the server more with each, so many are read less often. */
export const refreshMsFor = (clusterCount = 0) => Math.max(5000, clusterCount * 60);

export const useCluster = (id: string) =>
  useRead({ cluster: { __args: { id }, ...CLUSTER } }, { everyMs: 3000 });

/** Every cluster in a few figures, without its nodes. */
export const useClusterSummaries = () =>
  useRead({ clusters: SUMMARY }, { everyMs: (clusters) => refreshMsFor(clusters?.length) });

/** Enough of each cluster to choose one. */
export function useClusterList() {
  const templates = { id: true, name: true } as const;
  return useRead(
    { clusters: { id: true, connector: true, stale: true, templates } },
    { everyMs: 30_000 },
  );
}
