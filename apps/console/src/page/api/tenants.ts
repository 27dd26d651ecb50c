import type { Selected, Tenant as FullTenant } from '@berth/client';
import { useQuery } from '@tanstack/react-query';
import { ALL, every, useRead } from './queries';
import { berth } from './session';

const TENANT = { id: true, total: ALL, clusters: { clusterId: true, resources: ALL } } as const;

export type Tenant = Selected<FullTenant, typeof TENANT>;
export type ResourceUse = Tenant['total'][number];

export const useTenant = (tenant: string) =>
  useRead({ tenants: { __args: { tenant }, nodes: TENANT } }, { everyMs: 10_000 });

/** All of them, since those nearest to a quota may be on any page. */
export function useTenants() {
  return useQuery({
    queryKey: ['tenants'],
    queryFn: async ({ signal }) => {
      async function from(after: string | null): Promise<Tenant[]> {
        const tenants = { __args: { first: 1000, after }, nodes: TENANT, pageInfo: ALL };
        const { nodes, pageInfo } = (await berth().query({ tenants }, { signal })).tenants;
        return pageInfo.hasNextPage ? [...nodes, ...(await from(pageInfo.endCursor))] : nodes;
      }
      return from(null);
    },
    refetchInterval: every(30_000),
  });
}
