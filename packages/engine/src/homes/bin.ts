import { mismatch, type Labels, type Taint } from '@berth/sdk';
import { SLACK } from '../fit/check.js';
import { formatAmount, formatCores, formatMiB } from '../format.js';
import type { Obstacle } from '../migrate/mobility.js';
import type { Context } from '../context.js';
import type { Site } from './company.js';
import type { Guest } from './guest.js';

/** What is free by allocation. */
export interface Room {
  cpuCores: number;
  memoryMiB: number;
  workloads: number;
  /** Replaced on a change, never altered, so that the many nodes with none can share one. */
  extra: ReadonlyMap<string, number>;
}

/** A node to pack onto. */
export interface Bin extends Site {
  /** Its position in the snapshot, unless it is still to come. */
  readonly node?: number;
  readonly labels: Labels;
  readonly taints: readonly Taint[];
  readonly free: Room;
}

const NO_EXTRA: Room['extra'] = new Map();

/** A node less its live workloads' sizes, the host reserve and all that the ledger holds on it. */
export function binOf({ state, policy }: Context, node: number): Bin {
  const { snapshot, index, load } = state;
  const { id, zone, labels, taints, extra, maxWorkloads = Infinity } = snapshot.nodes[node]!;
  const { residents } = index;
  const { hostReserve, overcommit } = policy;
  const memoryRatio = typeof overcommit.memory === 'number' ? Math.min(1, overcommit.memory) : 1;
  const extras = Object.entries(extra).map(
    ([resource, total]) => [resource, total - (load.extra(resource)?.values[node] ?? 0)] as const,
  );
  const free = {
    cpuCores:
      (index.cpuCores[node]! - hostReserve.cpuCores) * Math.min(1, overcommit.cpu ?? 1) -
      residents.cpuCores[node]! -
      load.allocatedCpuCores.charged(node),
    memoryMiB:
      (index.memoryMiB[node]! - hostReserve.memoryMiB) * memoryRatio -
      residents.memoryMiB[node]! -
      load.allocatedMemoryMiB.charged(node),
    workloads: maxWorkloads - residents.count[node]! - load.arrivalsOn(node),
    extra: extras.length === 0 ? NO_EXTRA : new Map(extras),
  };
  return { id, node, zone, labels, taints, free };
}

/** Takes a guest's size off the room, or with -1 gives it back. */
export function occupy(room: Room, { spec, extra }: Guest, sign: 1 | -1): void {
  room.cpuCores -= sign * spec.cpuCores;
  room.memoryMiB -= sign * spec.memoryMiB;
  room.workloads -= sign;
  for (const resource in extra)
    room.extra = new Map(room.extra).set(
      resource,
      (room.extra.get(resource) ?? 0) - sign * extra[resource]!,
    );
}

/** As in Kubernetes, a need of nothing fits even a node that is over. */
const exceeds = (need: number, free: number) => need > 0 && need > free + SLACK;

/** The first resource that is short: `cpuCores`, `memoryMiB`, `workloads` or an `extra`. */
function shortOf({ spec, extra }: Guest, room: Room): string | undefined {
  if (exceeds(spec.cpuCores, room.cpuCores)) return 'cpuCores';
  if (exceeds(spec.memoryMiB, room.memoryMiB)) return 'memoryMiB';
  if (room.workloads < 1) return 'workloads';
  for (const resource in extra) {
    if (exceeds(extra[resource]!, room.extra.get(resource) ?? 0)) return `extra ${resource}`;
  }
  return undefined;
}

export const hasRoom = (guest: Guest, room: Room) => shortOf(guest, room) === undefined;

export function lackOfRoom(guest: Guest, room: Room): Obstacle | undefined {
  const short = shortOf(guest, room);
  if (short === undefined) return undefined;
  const lack = (code: string, free: string, need: string) => ({
    code,
    problem: `has ${free} free, and ${guest.id} needs ${need}`,
  });
  const { cpuCores, memoryMiB } = guest.spec;
  if (short === 'cpuCores')
    return lack(
      'INSUFFICIENT_CPU',
      formatCores(room.cpuCores, 'down'),
      formatCores(cpuCores, 'up'),
    );
  if (short === 'memoryMiB')
    return lack(
      'INSUFFICIENT_MEMORY',
      `${formatMiB(room.memoryMiB, 'down')} of memory`,
      formatMiB(memoryMiB, 'up'),
    );
  if (short === 'workloads')
    return { code: 'WORKLOAD_LIMIT', problem: 'is at its limit of workloads' };
  const resource = short.slice('extra '.length);
  const free = formatAmount(room.extra.get(resource) ?? 0, 'down');
  return lack(
    'INSUFFICIENT_EXTRA',
    `${free} ${resource}`,
    formatAmount(guest.extra[resource]!, 'up'),
  );
}

export function labelObstacle({ constraints }: Guest, bin: Bin): Obstacle | undefined {
  for (const asked of constraints) {
    const found = mismatch(asked, bin);
    if (found) return found;
  }
  return undefined;
}

export function checkObstacle({ checks }: Guest, { node }: Bin): Obstacle | undefined {
  const failed = node === undefined ? undefined : checks?.find((check) => !check.passes(node));
  return failed && { code: failed.code, problem: failed.problem(node!) };
}
