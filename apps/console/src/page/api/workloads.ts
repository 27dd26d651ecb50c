import type { Workload as FullWorkload, Selected, WorkloadFilter } from '@berth/client';
import { keepPreviousData } from '@tanstack/react-query';
import { ALL, useRead } from './queries';

const OBSTACLE = { code: true, message: true } as const;
const WORKLOAD = { ...ALL, rules: ALL, keptBy: OBSTACLE, leftAloneBy: OBSTACLE } as const;

export type Workload = Selected<FullWorkload, typeof WORKLOAD>;
export type Rule = Workload['rules'][number];

interface Page {
  first: number;
  after?: string | null;
}

/** The last page stays while the next is read, so that a list does not jump as one types. */
export function useWorkloads(clusterId: string, filter: WorkloadFilter, page: Page) {
  const __args = { clusterId, filter, ...page };
  return useRead(
    { workloads: { __args, nodes: WORKLOAD, pageInfo: ALL, totalCount: true } },
    { everyMs: 10_000, placeholderData: keepPreviousData },
  );
}
