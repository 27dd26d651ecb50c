import { Anchor, Square } from 'lucide-react';
import type { Workload } from '../api/workloads';
import type { Load } from '../ui/meter';
import { Tag } from '../ui/status';

export const cpuUseOf = ({ cpuCores, usedCpuCores }: Workload): Load => ({
  total: cpuCores,
  used: usedCpuCores,
  reserved: 0,
});

export const memoryUseOf = ({ memoryMiB, usedMemoryMiB }: Workload): Load => ({
  total: memoryMiB,
  used: usedMemoryMiB,
  reserved: 0,
});

export function StateTag({ state }: Pick<Workload, 'state'>) {
  if (state === 'RUNNING') return <Tag tone="good">Running</Tag>;
  if (state === 'PENDING') return <Tag tone="busy">Pending</Tag>;
  return (
    <Tag tone="plain" icon={Square}>
      Stopped
    </Tag>
  );
}

/** Only what is out of the ordinary, for lists. */
export function WorkloadTags({ workload: { state, keptBy } }: { workload: Workload }) {
  return (
    <>
      {state !== 'RUNNING' && <StateTag state={state} />}{' '}
      {keptBy && (
        <span title={keptBy.message}>
          <Tag tone="plain" icon={Anchor}>
            Cannot move
          </Tag>
        </span>
      )}
    </>
  );
}
