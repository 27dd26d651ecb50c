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

/** The kubelet's own settings win. In `extendParam`, 0 is how a field reads when it was never set. */
function settingsOf({ configurationsOverride, extendParam }: NodeTemplate) {
  const kubelet = configurationsOverride.find(({ name }) => name === 'kubelet');
  const settingOf = (key: string, fallback: number | undefined) =>
    kubelet?.configurations.find(({ name }) => name === key)?.value ?? (fallback || undefined);
  return {
    systemReservedMiB: settingOf('system-reserved-mem', extendParam.systemReservedMem),
    kubeReservedMiB: settingOf('kube-reserved-mem', extendParam.kubeReservedMem),
    maxPods: settingOf('max-pods', extendParam.maxPods),
  };
}

/** What a new node offers to pods, by the formulas of CCE's node resource reservation policy. */
export function estimateAllocatable(machine: Machine, template: NodeTemplate) {
  const { systemReservedMiB, kubeReservedMiB, maxPods } = settingsOf(template);
  const memoryGiB = machine.memoryMiB / 1024;
  const pods = PODS_FROM_GIB.find(([from]) => memoryGiB >= from)?.[1] ?? 20;
  const perPodMiB = template.runtime.name === 'containerd' ? 5 : 20;
  const reservedMiB =
    (systemReservedMiB ?? 400 + 25 * memoryGiB) +
    (kubeReservedMiB ?? 500 + perPodMiB * pods) +
    EVICTION_THRESHOLD_MIB;
  return {
    cpuCores: Math.floor(machine.cpuCores * 1000 - reservedMillicores(machine.cpuCores)) / 1000,
    memoryMiB: Math.floor(machine.memoryMiB * VISIBLE_MEMORY_SHARE - reservedMiB),
    maxWorkloads: maxPods || pods,
  };
}
