// Limits on what a new request may ask the ledger to keep. They are no part of any schema, because
// inventories and stored requests have to stay readable whatever their size.
import { badInput, type BerthError, type WorkloadSpec } from '@berth/sdk';
import type { PlaceInput } from './request.js';

const MAX_ENTRIES = 64;
const MAX_WORKLOAD_KIB = 64;
const MAX_REQUEST_KIB = 2048;

const kibOf = (value: unknown) => new TextEncoder().encode(JSON.stringify(value)).length / 1024;

function mapsOf({ labels, nodeSelector, extra, disks }: WorkloadSpec): [string, object][] {
  return [
    ...Object.entries({ labels, nodeSelector, extra }),
    ...disks.map(({ storageSelector = {} }, at): [string, object] => [
      `disks[${at}].storageSelector`,
      storageSelector,
    ]),
  ];
}

/** The refusal of a request that is too large, or undefined. */
export function oversizeOf(input: PlaceInput): BerthError | undefined {
  const { workloads, ...rest } = input;
  let totalKiB = kibOf(rest);
  if (totalKiB > MAX_WORKLOAD_KIB) {
    const field =
      kibOf(rest.clusterSelector ?? {}) > kibOf(rest.strategy ?? {})
        ? 'clusterSelector'
        : 'strategy';
    return badInput(
      field,
      `takes the request past ${MAX_WORKLOAD_KIB} KiB, apart from its workloads`,
    );
  }
  for (const [at, workload] of workloads.entries()) {
    const [crowded] =
      mapsOf(workload).find(([, map]) => Object.keys(map).length > MAX_ENTRIES) ?? [];
    if (crowded)
      return badInput(`workloads[${at}].${crowded}`, `must have at most ${MAX_ENTRIES} entries`);
    const kib = kibOf(workload);
    if (kib > MAX_WORKLOAD_KIB)
      return badInput(
        `workloads[${at}]`,
        `is ${Math.ceil(kib)} KiB as JSON, and the limit is ${MAX_WORKLOAD_KIB} KiB; give it fewer or shorter labels, selectors and rules`,
      );
    totalKiB += kib;
    if (totalKiB > MAX_REQUEST_KIB)
      return badInput(
        'workloads',
        `are more than ${MAX_REQUEST_KIB / 1024} MiB as JSON; split the batch`,
      );
  }
  return undefined;
}
