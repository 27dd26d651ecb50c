// The types of node in a saved file, and the further ones that a price list offers.
import type { ListedFlavor } from '@berth/sdk';

export const ON_DEMAND = 'on-demand';
const CAPACITY_SUFFIX = /\/(spot|reserved)$/;

/** A spot node is a flavor of its own, so that it is never counted at the on-demand price. */
export const flavorIdOf = (instanceType: string, capacityType: string) =>
  capacityType === ON_DEMAND ? instanceType : `${instanceType}/${capacityType}`;

export const instanceTypeIn = (flavorId: string) => flavorId.replace(CAPACITY_SUFFIX, '');
export const capacityTypeIn = (flavorId: string) =>
  CAPACITY_SUFFIX.exec(flavorId)?.[1] ?? ON_DEMAND;

/** Spot and reserved capacity rank lower, so that no saving comes from buying them in place of an on-demand node. */
export const priorityOf = (flavorId: string) => (capacityTypeIn(flavorId) === ON_DEMAND ? 0 : -1);

/** Stands in for the type of a node that states none, such as `4cpu-16gb`. */
export const typeOfSize = (cpuCores: number, memoryMiB: number) =>
  `${Math.round(cpuCores)}cpu-${Math.ceil(memoryMiB / 1024)}gb`;

export type SizedFlavor = ListedFlavor & Required<Pick<ListedFlavor, 'cpuCores' | 'memoryMiB'>>;

const hasSize = (entry: ListedFlavor): entry is SizedFlavor =>
  entry.cpuCores !== undefined && entry.memoryMiB !== undefined;

/** The entries whose size is known. One entry's size serves all entries of its instance type. */
export function sizedFlavors(listed: readonly ListedFlavor[]): SizedFlavor[] {
  const byType = new Map(listed.filter(hasSize).map((entry) => [instanceTypeIn(entry.id), entry]));
  return listed.flatMap((entry) => {
    const sized = hasSize(entry) ? entry : byType.get(instanceTypeIn(entry.id));
    return sized ? { ...sized, id: entry.id, poolId: entry.poolId, zone: entry.zone } : [];
  });
}

/** The share of a machine's advertised memory that its kernel may never show. Karpenter assumes the same. */
const HIDDEN_MEMORY = 0.075;

export const visibleMemoryMiB = (advertisedMiB: number) => advertisedMiB * (1 - HIDDEN_MEMORY);

/**
 * What a machine of this size would leave to workloads, going by other machines. Each is taken to
 * show a reserve that is fixed or grows with the size, whichever leaves less.
 */
export function usableOf(size: number, others: readonly { total: number; usable: number }[]) {
  const left = others.reduce(
    (least, { total, usable }) => Math.min(least, size - (total - usable), (size * usable) / total),
    size,
  );
  return Math.max(0, left);
}
