import type { Amounts } from '@berth/sdk';
import type { Strings } from '../api/objects.js';
import { shorten } from './names.js';
import { divideUp, parseThousandths } from './quantity.js';

const MIB = 2 ** 20;
/** The largest size that Berth's model takes. Nothing real is near it. */
const MAX_SIZE = 1e15;

/** Thousandths by resource name, so that sums are exact. */
export type Resources = ReadonlyMap<string, bigint>;

export interface Sizes {
  readonly cpuCores: number;
  readonly memoryMiB: number;
  readonly extra: Amounts;
}

export function resourcesOf(quantities: Strings = {}): Map<string, bigint> {
  return new Map(Object.entries(quantities).map(([name, text]) => [name, parseThousandths(text)]));
}

function combine(lists: readonly Resources[], merge: (a: bigint, b: bigint) => bigint) {
  const result = new Map<string, bigint>();
  for (const list of lists) {
    for (const [name, amount] of list) result.set(name, merge(result.get(name) ?? 0n, amount));
  }
  return result;
}

export const sum = (lists: readonly Resources[]) => combine(lists, (a, b) => a + b);
export const largest = (lists: readonly Resources[]) => combine(lists, (a, b) => (a > b ? a : b));

/** Never below zero. */
export function subtract(from: Resources, taken: Resources): Resources {
  return new Map(
    [...from].map(([name, amount]) => {
      const left = amount - (taken.get(name) ?? 0n);
      return [name, left > 0n ? left : 0n];
    }),
  );
}

/** As the scheduler counts: CPU in millicores, and the rest in whole units, rounded up. */
export function rounded(resources: Resources): Resources {
  return new Map(
    [...resources].map(([name, amount]) => [
      name,
      name === 'cpu' ? amount : divideUp(amount, 1000n) * 1000n,
    ]),
  );
}

export const unitsOf = (resources: Resources, name: string) =>
  Number(divideUp(resources.get(name) ?? 0n, 1000n));

export function sizesOf(resources: Resources): Sizes {
  const extra = [...resources]
    .filter(([name, amount]) => amount > 0n && !['cpu', 'memory', 'pods'].includes(name))
    .map(([name]) => [shorten(name), Math.min(unitsOf(resources, name), MAX_SIZE)] as const);
  return {
    cpuCores: Math.min(Number(resources.get('cpu') ?? 0n) / 1000, MAX_SIZE),
    memoryMiB: Math.min(unitsOf(resources, 'memory') / MIB, MAX_SIZE),
    extra: Object.fromEntries(extra),
  };
}

export function fromSizes({ cpuCores, memoryMiB, extra }: Sizes, pods: number): Resources {
  const units = Object.entries({ ...extra, memory: memoryMiB * MIB, pods });
  return new Map([
    ['cpu', BigInt(Math.round(cpuCores * 1000))],
    ...units.map(([name, amount]) => [name, BigInt(Math.floor(amount)) * 1000n] as const),
  ]);
}

/** A GPU or the like, which a plugin advertises some time after the node has joined. */
export const isDevice = (name: string) => name.includes('/');
