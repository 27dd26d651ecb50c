import type { WorkloadInput } from '@berth/client';
import { problemWithNumber } from '../ui/typed-number';

export const USUAL_QUESTION = {
  cpu: '2',
  memory: '4',
  disk: '20',
  kind: 'VM',
  template: '',
  strategy: '',
  options: '',
};

/** The form as it is typed, which is also how the address keeps it. */
export type Question = Record<keyof typeof USUAL_QUESTION | 'cluster', string>;

/** Undefined until the sizes are numbers. An empty disk is no disk. */
export function workloadOf({
  cpu,
  memory,
  disk,
  kind,
  template,
}: Question): WorkloadInput | undefined {
  if ([cpu, memory, disk].some((size) => problemWithNumber(size, { min: 0 }))) return undefined;
  const [cpuCores, memoryGiB, sizeGiB] = [Number(cpu), Number(memory), Number(disk)];
  if (!(cpuCores > 0 && memoryGiB > 0)) return undefined;
  return {
    name: 'what-if',
    kind: kind === 'CONTAINER' ? 'CONTAINER' : 'VM',
    cpuCores,
    memoryMiB: memoryGiB * 1024,
    disks: sizeGiB > 0 ? [{ sizeGiB }] : [],
    template: template || undefined,
  };
}
