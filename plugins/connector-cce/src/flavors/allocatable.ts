import type { NodeTemplate } from '../api/replies.js';
import type { Machine } from './catalog.js';

/** Huawei's example node of 4 GiB shows 3852580 KiB. Larger ones lose less, so this errs low. */
const VISIBLE_MEMORY_SHARE = 0.918;
const EVICTION_THRESHOLD_MIB = 100;
const PODS_FROM_GIB = [
  [64, 110],
  [32, 80],
  [16, 60],
  [8, 40],
] as const;

const between = (value: number, from: number, to: number) =>
  Math.max(0, Math.min(value, to) - from);

function reservedMillicores(cores: number): number {
  return (
    60 * between(cores, 0, 1) +
    10 * between(cores, 1, 2) +
    5 * between(cores, 2, 4) +
    2.5 * between(cores, 4, Infinity)
  );
}

/** What a new node offers to pods, by the formulas of CCE's node resource reservation policy. */
export function estimateAllocatable(machine: Machine, { runtime, extendParam }: NodeTemplate) {
  const memoryGiB = machine.memoryMiB / 1024;
  const pods = PODS_FROM_GIB.find(([from]) => memoryGiB >= from)?.[1] ?? 20;
  const perPodMiB = runtime.name === 'containerd' ? 5 : 20;
  // In `extendParam`, 0 is how a field reads when it was never set.
  const reservedMiB =
    (extendParam.systemReservedMem || 400 + 25 * memoryGiB) +
    (extendParam.kubeReservedMem || 500 + perPodMiB * pods) +
    EVICTION_THRESHOLD_MIB;
  const reservedCpu =
    (extendParam.kubeReservedCpu || reservedMillicores(machine.cpuCores)) +
    (extendParam.systemReservedCpu ?? 0);
  return {
    cpuCores: Math.floor(machine.cpuCores * 1000 - reservedCpu) / 1000,
    memoryMiB: Math.floor(machine.memoryMiB * VISIBLE_MEMORY_SHARE - reservedMiB),
    maxWorkloads: extendParam.maxPods || pods,
  };
}
