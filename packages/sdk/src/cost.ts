// What a node of a flavor costs, for comparing one flavor with another.
import type { Flavor } from './model/snapshot.js';

/** What these cost without a price, where a core costs 1. */
const GIB_COST = 0.134;
const EXTRA_COST = 100;

/** Kubernetes lists these for ordinary nodes, and they add nothing to a machine's price. */
const ORDINARY = /^(ephemeral-storage$|hugepages-|attachable-volumes-)/;
const GPU = /gpu|^nvidia\.com\//i;

function extrasOf({ extra }: Flavor): string[] {
  return Object.keys(extra).filter((name) => extra[name]! > 0 && !ORDINARY.test(name));
}

/**
 * The flavor's `price`. With none, it is the whole machine's cores, plus 0.134 for each GiB, plus
 * 100 for each unit of an `extra` resource other than Kubernetes' own for disks and huge pages.
 */
export function costOf(flavor: Flavor): number {
  const { cpuCores, memoryMiB } = flavor.machine ?? flavor;
  const units = extrasOf(flavor).reduce((sum, name) => sum + flavor.extra[name]!, 0);
  return flavor.price ?? cpuCores + (GIB_COST * memoryMiB) / 1024 + EXTRA_COST * units;
}

/**
 * Whether it has a GPU or, with no price, any `extra` that is dear. Such a flavor should be bought
 * only for work that no other takes.
 */
export function isSpecialized(flavor: Flavor): boolean {
  return extrasOf(flavor).some((name) => flavor.price === undefined || GPU.test(name));
}
