// The lines of `berth check` about the nodes that Berth may order.
import type { Finding, Inventory } from '@berth/sdk';
import { LIST_JOBS_FIX } from './api/fixes.js';
import type { NomadOptions } from './api/options.js';
import { describeFlavor, flavorsOf, type NodeFlavor } from './api/pool-options.js';
import type { Access } from './read/access.js';

const warning = (message: string, fix: string): Finding => ({ level: 'warning', message, fix });

function* aboutFlavor(
  flavor: NodeFlavor,
  { nodes = [], pools = [] }: Inventory,
  { mhzPerCore, disposableVolumes }: NomadOptions,
): Generator<Finding> {
  const { id, poolId, zone, hostVolumes } = flavor;
  const name = describeFlavor(flavor);
  const { cpuCores, memoryMiB, unavailable } = pools
    .find((pool) => pool.id === poolId)!
    .flavors!.find((one) => one.id === id && one.zone === zone)!;
  const inZone = nodes.filter((node) => node.zone === zone);
  const count = inZone.filter((node) => node.poolId === poolId && node.flavorId === id).length;
  const room = `${Math.round(cpuCores * mhzPerCore)} MHz and ${memoryMiB} MiB`;
  yield unavailable
    ? warning(`${name} cannot be ordered: ${unavailable}`, 'choose a larger machine')
    : { level: 'ok', message: `${name} leaves ${room} for work; nodes of it now: ${count}` };
  if (inZone.length === 0)
    yield warning(`${name} is in a datacenter that has no node yet`, 'check its spelling');
  const kept = hostVolumes.find((one) => !one.readOnly && !disposableVolumes.includes(one.name));
  if (kept) {
    const message = `no node of ${name} can be removed, since it may have data in "${kept.name}"`;
    yield warning(message, 'list the volume in disposableVolumes if its data may be lost');
  }
}

export function* flavorFindings(
  inventory: Inventory,
  { mayListJobs }: Access,
  options: NomadOptions,
): Generator<Finding> {
  const growing = options.pools.filter(({ flavors }) => flavors.length > 0);
  if (growing.length > 0 && !mayListJobs) {
    const message =
      'cannot list jobs, so it leaves no room for a system job that runs on no node yet';
    yield warning(message, LIST_JOBS_FIX);
  }
  for (const pool of growing) {
    if (pool.maxNodes === undefined && pool.flavors.some(({ maxNodes }) => maxNodes === undefined))
      yield warning(`the pool ${pool.id} can grow without limit`, 'give it maxNodes');
    for (const flavor of flavorsOf(pool)) yield* aboutFlavor(flavor, inventory, options);
  }
}
