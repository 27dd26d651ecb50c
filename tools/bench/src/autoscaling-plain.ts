// A plain version of the rule that Cluster Autoscaler's FAQ publishes, with its default settings. Each flavor is a node group.
import {
  charge,
  fits,
  type Cloud,
  type Flavor,
  type Machine,
  type Room,
} from './autoscaling-cloud.js';
import type { Pod } from './autoscaling-trace.js';

const THRESHOLD = 0.5;
const UNNEEDED_MINUTES = 10;
const DELAY_AFTER_ADD_MINUTES = 10;
const MAX_EMPTY_AT_ONCE = 10;

/** Returns those that fit nowhere. */
function firstFit(pods: Iterable<Pod>, rooms: readonly Room[]): Pod[] {
  return [...pods].filter((pod) => {
    const room = rooms.find((free) => fits(pod, free));
    if (room) charge(room, pod);
    return !room;
  });
}

/** First fit, the largest first. The waste is the share of CPU plus the share of memory that stays idle. */
function estimate(pods: readonly Pod[], flavor: Flavor) {
  const shareOf = ({ cpuCores, memoryMiB }: Room) =>
    cpuCores / flavor.cpuCores + memoryMiB / flavor.memoryMiB;
  const rooms: Room[] = [];
  for (const pod of pods
    .filter((one) => fits(one, flavor))
    .sort((a, b) => shareOf(b) - shareOf(a))) {
    if (firstFit([pod], rooms).length === 0) continue;
    rooms.push({ cpuCores: flavor.cpuCores, memoryMiB: flavor.memoryMiB });
    charge(rooms.at(-1)!, pod);
  }
  const waste = rooms.reduce((sum, room) => sum + shareOf(room), 0) / rooms.length;
  return { flavor, rooms, waste };
}

const utilisationOf = ({ free, flavor }: Machine) =>
  1 - Math.min(free.cpuCores / flavor.cpuCores, free.memoryMiB / flavor.memoryMiB);

export function plainAutoscaler(cloud: Cloud): () => void {
  let addedAt = -Infinity;
  let unneeded = new Map<Machine, number>();

  /** The expander `least-waste`. Nodes that are booting count as room. */
  function scaleUp(): void {
    const booting = cloud.machines.filter(({ readyAt }) => readyAt > cloud.minute);
    let pods = firstFit(
      cloud.pending,
      booting.map(({ free }) => ({ ...free })),
    );
    while (pods.length > 0) {
      const [best] = cloud.flavors
        .map((flavor) => estimate(pods, flavor))
        .filter(({ rooms }) => rooms.length > 0)
        .sort((a, b) => a.waste - b.waste);
      for (const _ of best!.rooms) cloud.order(best!.flavor);
      pods = pods.filter((pod) => !fits(pod, best!.flavor));
      addedAt = cloud.minute;
    }
  }

  /** Empty nodes come first, and then those that were unneeded before. */
  function findUnneeded(): void {
    const { ready, minute } = cloud;
    let rooms = new Map(ready.map((machine) => [machine, { ...machine.free }]));
    const before = unneeded;
    const orderOf = (machine: Machine) =>
      machine.pods.size === 0 ? -1 : (before.get(machine) ?? minute);
    unneeded = new Map();
    const low = ready
      .filter((machine) => utilisationOf(machine) < THRESHOLD)
      .sort((a, b) => orderOf(a) - orderOf(b) || utilisationOf(a) - utilisationOf(b));
    const lodgers = new Map<Machine, Pod[]>();
    for (const machine of low) {
      const others = [...rooms].flatMap(([other, free]) =>
        other === machine ? [] : [[other, { ...free }] as const],
      );
      const moves = [...machine.pods, ...(lodgers.get(machine) ?? [])].map((pod) => {
        const home = others.find(([, free]) => fits(pod, free));
        if (home) charge(home[1], pod);
        return { pod, home: home?.[0] };
      });
      if (moves.some(({ home }) => !home)) continue;
      for (const { pod, home } of moves) lodgers.set(home!, [...(lodgers.get(home!) ?? []), pod]);
      rooms = new Map(others);
      unneeded.set(machine, before.get(machine) ?? minute);
    }
  }

  return () => {
    scaleUp();
    findUnneeded();
    if (cloud.minute < addedAt + DELAY_AFTER_ADD_MINUTES) return;
    const due = [...unneeded.keys()].filter(
      (machine) => cloud.minute >= unneeded.get(machine)! + UNNEEDED_MINUTES,
    );
    const empty = due.filter(({ pods }) => pods.size === 0).slice(0, MAX_EMPTY_AT_ONCE);
    const busy = due.filter(({ pods }) => pods.size > 0).slice(0, 1);
    for (const machine of [...empty, ...busy]) cloud.drain(machine);
  };
}
