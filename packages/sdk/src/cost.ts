// What a node of a flavor costs, for comparing one flavor with another.
import type { Flavor } from './model/snapshot.js';

/** What these cost without a price, where a core costs 1. */
const GIB_COST = 0.134;
const ACCELERATOR_COST = 100;
/** A device plugin may list thousands of units of something cheap, so any other `extra` only breaks ties. */
const OTHER_EXTRA_FACTOR = 1.01;

/** Kubernetes lists these for ordinary nodes, and they add nothing to a machine's price. */
const ORDINARY = /^(ephemeral-storage$|hugepages-|attachable-volumes-)/;
const ACCELERATOR = /gpu|^nvidia\.com\/|\b(tpu|npu|fpga|neuron|gaudi|ascend)/i;

function extrasOf({ extra }: Flavor): string[] {
  return Object.keys(extra).filter((name) => extra[name]! > 0 && !ORDINARY.test(name));
}

/**
 * The flavor's `price`. With none, it is the whole machine's cores, plus 0.134 for each GiB, plus
 * 100 for each GPU or other accelerator. Any other unusual `extra` makes that 1% more.
 */
export function costOf(flavor: Flavor): number {
  if (flavor.price !== undefined) return flavor.price;
  const { cpuCores, memoryMiB } = flavor.machine ?? flavor;
  let [cost, factor] = [cpuCores + (GIB_COST * memoryMiB) / 1024, 1];
  for (const name of extrasOf(flavor)) {
    if (ACCELERATOR.test(name)) cost += ACCELERATOR_COST * flavor.extra[name]!;
    else factor = OTHER_EXTRA_FACTOR;
  }
  return cost * factor;
}

/** Whether it has a GPU or another accelerator. Such a flavor should be bought only for work that no other takes. */
export function isSpecialized(flavor: Flavor): boolean {
  return extrasOf(flavor).some((name) => ACCELERATOR.test(name));
}
