// What a plan's page reads of the present, to set against what was planned.
import type {
  Abilities as FullAbilities,
  Cluster,
  Evacuation as FullEvacuation,
  Selected,
} from '@berth/client';
import { ALL, useRead } from './queries';

const EVACUATION = { ...ALL, nodes: { ...ALL, workloads: ALL } } as const;

const PRESENT = {
  observedAt: true,
  imbalance: ALL,
  nodes: {
    id: true,
    poolId: true,
    cpuCores: true,
    usedCpuCores: true,
    memoryMiB: true,
    usedMemoryMiB: true,
  },
  storages: { id: true, shared: true, nodeIds: true, totalGiB: true, usedGiB: true },
} as const;

export type Abilities = Omit<FullAbilities, '__typename'>;
export type Evacuation = Selected<FullEvacuation, typeof EVACUATION>;
export type Present = Selected<Cluster, typeof PRESENT>;

export function useEvacuation(id: string, { enabled = true, everyMs = 3000 } = {}) {
  const { data, ...query } = useRead(
    {
      decision: {
        __args: { id },
        __typename: true,
        on_MigrationDecision: { evacuation: EVACUATION },
      },
    },
    { enabled, everyMs },
  );
  const evacuation = data && ('evacuation' in data ? data.evacuation : null);
  return { data: evacuation, error: query.error, refetch: query.refetch };
}

export const usePresent = (id: string, enabled = true) =>
  useRead({ cluster: { __args: { id }, ...PRESENT } }, { enabled, everyMs: 5000 });

export const useAbilities = (id: string) =>
  useRead({ cluster: { __args: { id }, abilities: ALL } });

/** The cluster's latest maintenance, which may be another than the one on the page. */
export const useMaintenance = (id: string, enabled = true) =>
  useRead(
    { cluster: { __args: { id }, id: true, paused: true, maintenance: ALL } },
    { enabled, everyMs: 3000 },
  );
