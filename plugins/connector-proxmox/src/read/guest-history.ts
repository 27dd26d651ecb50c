// A guest's past week, from its round-robin database.
import { hasStatus } from '@berth/connector-kit';
import { z, type HistoryRequest, type UseSample } from '@berth/sdk';
import type { ApiClient } from '../api/client.js';
import { liveFigure as figure } from '../api/resources.js';
import { guestUse } from '../mapping/memory.js';
import { toMiB, usedCores } from '../mapping/units.js';
import { nodePath } from './host.js';

/** A week has a row for every 3 hours on version 8, and for every 30 minutes on version 9. */
const LONGEST_STEP_SECONDS = 3 * 3600;
const SIZE_TOLERANCE = 0.01;

/** A gap is a row with fields missing. */
const rowSchema = z.object({
  time: z.coerce.number(),
  cpu: figure,
  maxcpu: figure,
  mem: figure,
  maxmem: figure,
  memhost: figure,
});
type Row = z.output<typeof rowSchema>;

/** The record goes by the id alone, so another size is the only sign of an earlier guest. */
function hasOtherSize({ maxcpu, maxmem }: Row, { kind, cpuCores, memoryMiB }: HistoryRequest) {
  const differs = (recorded: number | null, size: number | null) =>
    recorded !== null && size !== null && Math.abs(recorded - size) > SIZE_TOLERANCE * size;
  // A container without a limit reports the threads of whichever host it was on.
  return differs(toMiB(maxmem), memoryMiB) || (kind === 'vm' && differs(maxcpu, cpuCores));
}

export async function readHistory(client: ApiClient, guest: HistoryRequest): Promise<UseSample[]> {
  const type = guest.kind === 'vm' ? 'qemu' : 'lxc';
  const path = `${nodePath(guest.nodeId)}/${type}/${encodeURIComponent(guest.id)}/rrddata`;
  const rows = await client
    .get(path, z.array(rowSchema), { timeframe: 'week', cf: 'AVERAGE' })
    .catch((error: unknown) => {
      // Asking again would not help.
      if (hasStatus(error, 403, 501)) return [];
      throw error;
    });
  rows.sort((a, b) => a.time - b.time);
  const first = rows.findLastIndex((row) => hasOtherSize(row, guest)) + 1;
  const ownTime = (seconds: number) => seconds * 1000 - client.clusterTime(0);

  return rows.flatMap((row, at) => {
    const [usedCpuCores, usedMemoryMiB] = [usedCores(row), toMiB(guestUse({ ...row, type }))];
    // A row is the mean of the step that ends at its time. After an upgrade, one reply can mix steps.
    const neighbour = rows[at - 1] ?? rows[at + 1];
    if (at < first || !neighbour || usedCpuCores === null || usedMemoryMiB === null) return [];
    const step = Math.min(Math.abs(row.time - neighbour.time), LONGEST_STEP_SECONDS);
    const [from, to] = [ownTime(row.time - step), ownTime(row.time)];
    return to > guest.since ? [{ from, to, usedCpuCores, usedMemoryMiB }] : [];
  });
}
