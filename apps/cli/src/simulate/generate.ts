import { parseInput, parseInventory, workloadSpecSchema, type Snapshot } from '@berth/sdk';
import { Dice } from '@berth/testkit';
import type { StreamEvent } from './stream.js';

const HOUR_MS = 3_600_000;

export interface Size {
  readonly cpuCores: number;
  readonly memoryMiB: number;
}

export interface Demand {
  readonly seed: number;
  readonly arrivals: number;
  readonly perHour: number;
  /** The mean. Infinity for workloads that stay. */
  readonly lifetimeSeconds: number;
  readonly mix: readonly (Size & { readonly weight: number })[];
}

export function generateCluster(count: number, size: Size): Snapshot {
  const idOf = (at: number) => `node-${String(at + 1).padStart(String(count).length, '0')}`;
  return parseInventory({
    nodes: Array.from({ length: count }, (_, at) => ({ id: idOf(at), ...size })),
  });
}

/** Poisson arrivals with exponential lifetimes. */
export function generateStream({
  seed,
  arrivals,
  perHour,
  lifetimeSeconds,
  mix,
}: Demand): StreamEvent[] {
  const dice = new Dice(seed);
  let totalWeight = 0;
  const kinds = mix.map(({ weight, ...size }) => ({
    upTo: (totalWeight += weight),
    spec: parseInput(workloadSpecSchema, { name: 'vm', ...size }, '--size'),
  }));

  const events: StreamEvent[] = [];
  let at = 0;
  for (let count = 1; count <= arrivals; count++) {
    at += Math.round(dice.exponential(HOUR_MS / perHour));
    const roll = dice.between(0, totalWeight);
    const { spec } = kinds.find(({ upTo }) => roll < upTo) ?? kinds.at(-1)!;
    const name = `vm-${count}`;
    const workloads = [{ ...spec, name }];
    events.push({ type: 'arrive', at, tenant: null, workloads, keys: [name] });
    const end = at + dice.exponential(lifetimeSeconds * 1000);
    if (Number.isFinite(end)) events.push({ type: 'depart', at: end, key: name });
  }
  return events.sort((a, b) => a.at - b.at);
}
