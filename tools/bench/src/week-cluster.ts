// A generated cluster whose guests keep office hours, work at night or run flat, and now and then spike.
import { parseInventory, type Snapshot, type UseSample } from '@berth/sdk';
import { Dice, GiB, node, workload } from '@berth/testkit';

export const MINUTE_MS = 60_000;
const DAY = 24 * 60;
export const WEEK = 7 * DAY;
const GUESTS_PER_NODE = 12;
/** As in the week that Proxmox VE 9 records. */
const SAMPLE_MINUTES = 30;

/** The share of its cores that a guest uses at an hour of the day, and whether it rests at the weekend. */
function habitOf(dice: Dice): { at: (hour: number) => number; rests: boolean } {
  const [kind, idle] = [dice.between(0, 1), dice.between(0.03, 0.15)];
  const since = (hour: number, start: number) => (hour - start + 24) % 24;
  if (kind < 0.55) {
    const [start, length, busy] = [
      dice.between(6, 10),
      dice.between(9, 14),
      dice.between(0.2, 0.7),
    ];
    const wave = (hour: number) => Math.sin(Math.PI * Math.min(1, since(hour, start) / length));
    return { at: (hour) => idle + busy * wave(hour), rests: dice.chance(0.7) };
  }
  if (kind < 0.8) {
    const [start, length, busy] = [
      dice.between(22, 26) % 24,
      dice.between(2, 5),
      dice.between(0.6, 1),
    ];
    return { at: (hour) => (since(hour, start) < length ? busy : idle), rests: false };
  }
  const level = dice.between(0.05, 0.45);
  return { at: () => level, rests: false };
}

/** Two weeks of use by the minute: the backend's record, and then the week that is simulated. */
function guestOf(dice: Dice) {
  const cpuCores = dice.pick([1, 2, 2, 4, 4, 4, 8, 8, 16]);
  const memoryMiB = cpuCores * dice.pick([2, 4, 4, 8]) * GiB;
  const [habit, resident] = [habitOf(dice), dice.between(0.5, 0.85)];
  const [cpu, memory] = [new Float32Array(2 * WEEK), new Float32Array(2 * WEEK)];
  let [today, fullUntil] = [1, 0];
  for (let minute = 0; minute < 2 * WEEK; minute++) {
    if (minute % DAY === 0)
      today = dice.between(0.85, 1.15) * (habit.rests && minute % WEEK >= 5 * DAY ? 0.4 : 1);
    // Two spikes a day, and one burst of hours in two weeks.
    if (dice.chance(2 / DAY)) fullUntil = Math.max(fullUntil, minute + dice.whole(2, 10));
    if (dice.chance(0.5 / WEEK)) fullUntil = minute + dice.whole(30, 180);
    const usual = habit.at((minute % DAY) / 60) * today;
    cpu[minute] =
      cpuCores * (minute < fullUntil ? 1 : Math.min(1, usual * dice.between(0.85, 1.15)));
    memory[minute] = memoryMiB * Math.min(1, resident + 0.1 * usual);
  }
  return { cpuCores, memoryMiB, cpu, memory };
}

const sum = (values: readonly number[]) => values.reduce((total, value) => total + value, 0);

export class WeekCluster {
  /** Where the guests start: at random, wherever their memory can be promised. */
  readonly homes: readonly number[];
  readonly #guests;
  readonly #snapshot: Snapshot;

  constructor(nodeCount: number, seed: number) {
    const dice = new Dice(seed);
    const guests = Array.from({ length: nodeCount * GUESTS_PER_NODE }, () => guestOf(dice));
    this.#guests = guests.sort((a, b) => b.memoryMiB - a.memoryMiB);

    // The whole cluster is 55% to 75% busy at its busiest, and has promised 65% to 80% of its memory.
    let busiest = 0;
    for (let minute = 0; minute < WEEK; minute += SAMPLE_MINUTES)
      busiest = Math.max(busiest, sum(guests.map(({ cpu }) => cpu[minute]!)));
    const cores = busiest / dice.between(0.55, 0.75);
    const memory = sum(guests.map(({ memoryMiB }) => memoryMiB)) / dice.between(0.65, 0.8);
    const sizes = Array.from({ length: nodeCount }, () => dice.pick([2, 2, 3]));
    const idOf = (at: number) => String(at).padStart(4, '0');
    const nodes = sizes.map((size, at) =>
      node(`n${idOf(at)}`, {
        cpuCores: Math.ceil((cores * size) / sum(sizes)),
        memoryMiB: Math.ceil((memory * size) / sum(sizes)),
      }),
    );

    const free = nodes.map(({ memoryMiB }) => memoryMiB!);
    this.homes = guests.map(({ memoryMiB }) => {
      const home = dice.pick([...free.keys()].filter((at) => free[at]! >= memoryMiB));
      free[home]! -= memoryMiB;
      return home;
    });
    const workloads = guests.map(({ cpuCores, memoryMiB }, at) =>
      workload(idOf(at), nodes[this.homes[at]!]!.id, { cpuCores, memoryMiB }),
    );
    this.#snapshot = parseInventory({ nodes, workloads });
  }

  /** Ids sort by position, so a snapshot has its nodes and guests in the order of `homes`. */
  snapshotAt(minute: number, homes: readonly number[]): Snapshot {
    const nodes = this.#snapshot.nodes.map((one) => ({
      ...one,
      usedCpuCores: 0,
      usedMemoryMiB: 0,
    }));
    const workloads = this.#snapshot.workloads.map((one, at) => {
      const [{ cpu, memory }, home] = [this.#guests[at]!, nodes[homes[at]!]!];
      home.usedCpuCores += cpu[minute]!;
      home.usedMemoryMiB += memory[minute]!;
      return {
        ...one,
        nodeId: home.id,
        usedCpuCores: cpu[minute]!,
        usedMemoryMiB: memory[minute]!,
      };
    });
    return { ...this.#snapshot, nodes, workloads };
  }

  /** A guest's first week, as a backend would give it. */
  recordOf(guest: number): UseSample[] {
    const { cpu, memory } = this.#guests[guest]!;
    return Array.from({ length: WEEK / SAMPLE_MINUTES }, (_, at) => {
      const [from, to] = [at * SAMPLE_MINUTES, (at + 1) * SAMPLE_MINUTES];
      const mean = (use: Float32Array) => sum([...use.subarray(from, to)]) / SAMPLE_MINUTES;
      return {
        from: from * MINUTE_MS,
        to: to * MINUTE_MS,
        usedCpuCores: mean(cpu),
        usedMemoryMiB: mean(memory),
      };
    });
  }
}
