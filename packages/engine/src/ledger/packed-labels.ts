// The ledger keeps each workload for days and seldom reads its labels and selectors. Large ones are
// kept as bytes outside the heap, so that a ledger opens however many of them its log holds.
import type { WorkloadSpec } from '@berth/sdk';

/** `extra` and the rules of groups are left out, because every charge refers to them. */
const PACKABLE = [
  'labels',
  'nodeSelector',
  'nodeAffinity',
  'tolerations',
  'disks',
  'excluded',
  'unchecked',
];
const MAX_UNPACKED_BYTES = 1024;
/** About what V8 spends on a value and its place in an object, apart from the value's text. */
const BYTES_PER_VALUE = 32;
const BYTES_PER_PACKED_FIELD = 512;

export interface Footprint {
  readonly heapBytes: number;
  readonly packedBytes: number;
}

const packedFootprints = new WeakMap<WorkloadSpec, Footprint>();

/** An estimate for plain JSON data. */
export function heapBytesOf(value: unknown): number {
  if (typeof value === 'string') return BYTES_PER_VALUE + 2 * value.length;
  if (typeof value !== 'object' || value === null) return BYTES_PER_VALUE;
  let bytes = BYTES_PER_VALUE;
  for (const key in value) {
    const item = (value as Record<string, unknown>)[key];
    if (item !== undefined) bytes += 2 * key.length + heapBytesOf(item);
  }
  return bytes;
}

export function footprintOf(workload: WorkloadSpec): Footprint {
  return packedFootprints.get(workload) ?? { heapBytes: heapBytesOf(workload), packedBytes: 0 };
}

/** It is made apart from `pack`, so that its closure keeps nothing alive but the bytes. */
function fieldFrom(bytes: Uint8Array): PropertyDescriptor {
  return { enumerable: true, get: (): unknown => JSON.parse(new TextDecoder().decode(bytes)) };
}

/** Gives a workload that reads, and is written as JSON, exactly as the given one. */
export function pack(workload: WorkloadSpec): WorkloadSpec {
  if (packedFootprints.has(workload)) return workload;
  const isLarge = (name: string) =>
    PACKABLE.includes(name) &&
    heapBytesOf(workload[name as keyof WorkloadSpec]) > MAX_UNPACKED_BYTES;
  if (!PACKABLE.some(isLarge)) return workload;

  const packed = {} as WorkloadSpec;
  let [heapBytes, packedBytes] = [0, 0];
  for (const [name, value] of Object.entries(workload)) {
    if (isLarge(name)) {
      const bytes = new TextEncoder().encode(JSON.stringify(value));
      Object.defineProperty(packed, name, fieldFrom(bytes));
      heapBytes += BYTES_PER_PACKED_FIELD;
      packedBytes += bytes.length;
    } else {
      Object.assign(packed, { [name]: value });
      heapBytes += heapBytesOf(value);
    }
  }
  packedFootprints.set(packed, { heapBytes, packedBytes });
  return packed;
}

/** The same for a reservation or a remembered workload. */
export function packWorkloadOf<Holder extends { readonly workload: WorkloadSpec }>(
  holder: Holder,
): Holder {
  const workload = pack(holder.workload);
  return workload === holder.workload ? holder : { ...holder, workload };
}
