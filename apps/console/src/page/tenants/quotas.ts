import type { ResourceUse, Tenant } from '../api/tenants';
import { cores, gib, mib, number } from '../format';

const RESOURCES: Record<string, [label: string, format: (amount: number) => string]> = {
  cpuCores: ['CPU', cores],
  memoryMiB: ['Memory', mib],
  diskGiB: ['Disk', gib],
  workloads: ['Workloads', number],
};

export const USUAL_RESOURCES = Object.keys(RESOURCES);

export const labelOf = (resource: string) =>
  RESOURCES[resource]?.[0] ?? resource.replace(/^extra\./, '');

export function describeUse({ resource, used, limit }: ResourceUse): string {
  const format = RESOURCES[resource]?.[1] ?? number;
  return limit === null ? format(used) : `${format(used)} of ${format(limit)}`;
}

/** Null with no limit. A limit of zero forbids a resource, and is no concern while none is used. */
export function shareOf({ used, limit }: ResourceUse): number | null {
  if (limit === null) return null;
  return used === 0 ? 0 : used / limit;
}

/** The quota that is fullest, in all or in one cluster. */
export function tightestOf({ total, clusters }: Tenant) {
  const uses = [
    ...total.map((use) => ({ use, clusterId: null })),
    ...clusters.flatMap(({ clusterId, resources }) => resources.map((use) => ({ use, clusterId }))),
  ];
  return uses
    .flatMap((one) => {
      const share = shareOf(one.use);
      return share === null ? [] : [{ ...one, share }];
    })
    .sort((a, b) => b.share - a.share)[0];
}
