import type { Policy } from './policy.js';

/** More than the margin at which a STORAGE_FULL finding closes, so that a balanced storage ends clear of it. */
const BELOW_FINDING = 0.05;

/** The share of a storage that balancing brings it down to, and fills it up to. */
export function storageLimitOf({ balanceStorage, findings }: Policy, storageId: string): number {
  const { limit, limits } = balanceStorage;
  if (Object.hasOwn(limits, storageId)) return limits[storageId]!;
  const usual = Math.max(findings.storageUse - BELOW_FINDING, findings.storageUse / 3);
  return limit ?? Number(usual.toPrecision(6));
}
