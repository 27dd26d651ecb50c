// A guest's round-robin database, with the steps and lengths of pve-cluster's RRD.pm.
import { demand, nodeNamed, type Backend } from './backend.js';
import type { TestGuest } from './cluster.js';
import { typeOf } from './guests.js';
import { isAtLeast, versionOf } from './hosts.js';
import type { Values } from './parameters.js';
import { Refusal } from './reply.js';

const MIB = 2 ** 20;
const MINUTE_MS = 60_000;
/** A row is made from at most this many readings, so that a year is quick to serve. */
const READINGS_PER_ROW = 30;

type Archive = readonly [stepMinutes: number, points: number];
const ARCHIVES: Record<8 | 9, Partial<Record<string, Archive>>> = {
  8: { hour: [1, 70], day: [30, 70], week: [180, 70], month: [720, 70], year: [10_080, 70] },
  9: {
    hour: [1, 60],
    day: [1, 1440],
    week: [30, 336],
    month: [30, 1440],
    year: [360, 1440],
    decade: [10_080, 570],
  },
};

/** The step that ends at `end`. A gap is a row with nothing but its time. */
function rowOf(guest: TestGuest, end: number, stepMinutes: number, version: 8 | 9, cf?: string) {
  const count = Math.min(READINGS_PER_ROW, stepMinutes);
  const readings = Array.from({ length: count }, (_, at) =>
    guest.past?.(end - ((at + 0.5) * stepMinutes * MINUTE_MS) / count),
  )
    .filter((reading) => reading !== undefined)
    .map((reading) => ({ usedCpuCores: 0, usedMemoryMiB: guest.memoryMiB, ...guest, ...reading }));
  const time = end / 1000;
  if (readings.length < count / 2) return { time };

  const over = (figure: (reading: (typeof readings)[number]) => number) => {
    const values = readings.map(figure);
    return cf === 'MAX' ? Math.max(...values) : values.reduce((a, b) => a + b) / values.length;
  };
  return {
    time,
    cpu: over(({ usedCpuCores, cpuCores }) => usedCpuCores / cpuCores),
    maxcpu: over(({ cpuCores }) => cpuCores),
    mem: over(({ balloonMemoryMiB, usedMemoryMiB }) => (balloonMemoryMiB ?? usedMemoryMiB) * MIB),
    maxmem: over(({ memoryMiB }) => memoryMiB * MIB),
    disk: 0,
    maxdisk: 0,
    netin: 0,
    netout: 0,
    diskread: 0,
    diskwrite: 0,
    ...(version === 9 && { pressurecpusome: 0, pressurememorysome: 0 }),
    ...(version === 9 &&
      typeOf(guest) === 'qemu' && { memhost: over(({ usedMemoryMiB }) => usedMemoryMiB * MIB) }),
  };
}

/** The node that is asked answers for any other, so the guest need not be on the one that is named. */
export function guestHistory({ node, vmid, timeframe, cf }: Values, backend: Backend) {
  demand(backend, `/vms/${vmid}`, 'VM.Audit');
  const version = isAtLeast(versionOf(nodeNamed(node, backend), backend), '9') ? 9 : 8;
  const archive = ARCHIVES[version][timeframe!];
  if (!archive)
    throw new Refusal(400, 'Parameter verification failed.', {
      timeframe: 'is not in the enumeration',
    });
  const guest = backend.cluster.guests.find((each) => String(each.vmid) === vmid);
  if (!guest) throw new Refusal(500, `RRD error: there is no file for ${vmid}`);

  const now = backend.timeline.now();
  const rowsOf = ([stepMinutes, points]: Archive, recordedBy: 8 | 9) => {
    const step = stepMinutes * MINUTE_MS;
    const last = Math.floor(now / step) * step;
    return Array.from({ length: points }, (_, at) =>
      rowOf(guest, last - (points - 1 - at) * step, stepMinutes, recordedBy, cf),
    );
  };
  const [old, { upgradedAt }] = [ARCHIVES[8][timeframe!], backend.cluster];
  if (version === 8 || upgradedAt === undefined || !old) return rowsOf(archive, version);
  return [
    ...rowsOf(old, 8).filter(({ time }) => time * 1000 <= upgradedAt),
    ...rowsOf(archive, 9).filter(({ time }) => time * 1000 > upgradedAt),
  ];
}
