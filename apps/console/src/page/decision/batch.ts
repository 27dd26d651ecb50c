import { cores, gib, mib } from '../format';

/** A workload as it was sent. */
export interface Asked {
  readonly name: string;
  readonly cpuCores: number;
  readonly memoryMiB: number;
  readonly disks?: readonly { sizeGiB: number }[] | null;
  readonly existingId?: string | null;
}

export const askedIn = (request: unknown) => (request as { workloads: readonly Asked[] }).workloads;

export function describeSize({ cpuCores, memoryMiB, disks }: Asked): string {
  const diskGiB = (disks ?? []).reduce((sum, { sizeGiB }) => sum + sizeGiB, 0);
  return `${cores(cpuCores)}, ${mib(memoryMiB)} memory${diskGiB > 0 ? `, ${gib(diskGiB)} disk` : ''}`;
}

/** The first that has this among its names, or else as a part of one, or else the first of all. */
export function positionOf(
  names: readonly (readonly (string | null | undefined)[])[],
  sought: string,
): number {
  const part = sought.toLowerCase();
  const positions = [
    names.findIndex(([own]) => own === sought),
    names.findIndex((own) => own.some((name) => name?.toLowerCase() === part)),
    names.findIndex((own) => own.some((name) => name?.toLowerCase().includes(part))),
  ];
  return positions.find((at) => at >= 0) ?? 0;
}
