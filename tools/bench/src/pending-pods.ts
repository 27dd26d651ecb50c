// Clusters with no nodes, 50 flavors in three zones, and many pods waiting.
import type { Inventory, WorkloadSpecInput } from '@berth/sdk';
import { seededIntegers, type Draw } from './packing-instances.js';

type Pod = Omit<WorkloadSpecInput, 'name'>;

export const ZONES = ['a', 'b', 'c'];
const CORES = [2, 4, 8, 12, 16, 24, 32, 48, 64, 96];
const GIB_PER_CORE = [1, 2, 4, 6, 8];

export const apart = (group: string, scope: 'node' | 'zone') => ({
  affinity: [{ group, mode: 'apart' as const, scope, strict: true }],
});

/** All of one priority, so that every flavor has to be compared. */
function pools(maxNodes?: number) {
  return GIB_PER_CORE.map((ratio, position) => ({
    id: `ratio-${ratio}`,
    labels: { disk: position % 2 ? 'ssd' : 'hdd' },
    flavors: CORES.flatMap((cores) =>
      ZONES.map((zone) => ({
        id: `c${cores}-m${cores * ratio}`,
        zone,
        cpuCores: cores,
        memoryMiB: cores * ratio * 1024,
        maxNodes,
      })),
    ),
  }));
}

function variedPod(draw: Draw, count: number): Pod {
  const size = { cpuCores: draw(50, 4000) / 1000, memoryMiB: draw(64, 12_000) };
  const kind = draw(1, 100);
  if (kind <= 10) return { ...size, nodeSelector: { disk: kind <= 7 ? 'ssd' : 'hdd' } };
  if (kind <= 15) {
    return { ...size, nodeSelector: { 'topology.kubernetes.io/zone': ZONES[draw(0, 2)]! } };
  }
  if (kind <= 30) return { ...size, ...apart(`app-${draw(1, count / 50)}`, 'node') };
  if (kind <= 32) return { ...size, ...apart(`quorum-${draw(1, count / 50)}`, 'zone') };
  return size;
}

function cluster(
  count: number,
  pod: (draw: Draw, count: number) => Pod,
  maxNodes?: number,
): Inventory {
  const draw = seededIntegers(count);
  const pending = Array.from({ length: count }, (_, n) => ({
    name: `pod-${n}`,
    ...pod(draw, count),
  }));
  return { pools: pools(maxNodes), pending };
}

/** By name, a function from the number of pods to an inventory. */
export const PENDING_PODS = {
  varied: (count: number) => cluster(count, variedPod),
  'varied, tight limits': (count: number) => cluster(count, variedPod, count / 1000),
  identical: (count: number) => cluster(count, () => ({ cpuCores: 0.7, memoryMiB: 1500 })),
  'all anti-affine': (count: number) =>
    cluster(count, (draw) => ({
      cpuCores: draw(50, 2000) / 1000,
      memoryMiB: draw(64, 4000),
      ...apart('all', 'node'),
    })),
};
