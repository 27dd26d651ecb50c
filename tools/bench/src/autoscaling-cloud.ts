// The cluster that both autoscalers run on: its flavors, its scheduler and its bill.
import type { Minute, Pod } from './autoscaling-trace.js';

const BOOT_MINUTES = 3;
const MAX_PODS = 110;

/** Prices are in proportion to the machine, of which the system takes 0.3 cores and 1 GiB. */
const flavor = (family: string, cores: number, gibPerCore: number) => ({
  id: `${family}${cores}`,
  cpuCores: cores - 0.3,
  memoryMiB: (cores * gibPerCore - 1) * 1024,
  maxWorkloads: MAX_PODS,
  price: 0.032 * cores * (1 + 0.134 * gibPerCore),
});
export type Flavor = ReturnType<typeof flavor>;

export const CATALOGUES = {
  'nine flavors': [4, 8, 16].flatMap((cores) => [
    flavor('c', cores, 2),
    flavor('m', cores, 4),
    flavor('r', cores, 8),
  ]),
  'one flavor': [flavor('m', 8, 4)],
};

export interface Room {
  cpuCores: number;
  memoryMiB: number;
}

export interface Machine {
  readonly id: string;
  readonly flavor: Flavor;
  readonly readyAt: number;
  readonly pods: Set<Pod>;
  readonly free: Room;
  isDrained: boolean;
}

export const fits = (pod: Pod, free: Room) =>
  pod.cpuCores <= free.cpuCores + 1e-9 && pod.memoryMiB <= free.memoryMiB;

export function charge(free: Room, pod: Pod, sign: 1 | -1 = 1): void {
  free.cpuCores -= sign * pod.cpuCores;
  free.memoryMiB -= sign * pod.memoryMiB;
}

export class Cloud {
  minute = 0;
  machines: Machine[] = [];
  /** Every pod that exists, oldest first, with its machine unless it is pending. */
  readonly pods = new Map<Pod, Machine | undefined>();
  readonly figures = { cost: 0, evictions: 0, pendingMinutes: 0, bought: 0 };

  constructor(readonly flavors: readonly Flavor[]) {}

  get pending(): Pod[] {
    return [...this.pods.keys()].filter((pod) => !this.pods.get(pod));
  }

  get ready(): Machine[] {
    return this.machines.filter(({ readyAt, isDrained }) => readyAt <= this.minute && !isDrained);
  }

  /** A machine is paid for from its order on. */
  order(ordered: Flavor): void {
    const { cpuCores, memoryMiB } = ordered;
    this.machines.push({
      id: `node${String(this.figures.bought++).padStart(5, '0')}`,
      flavor: ordered,
      readyAt: this.minute + BOOT_MINUTES,
      pods: new Set(),
      free: { cpuCores, memoryMiB },
      isDrained: false,
    });
  }

  /** Its pods are scheduled afresh, and it is gone a minute later. */
  drain(machine: Machine): void {
    machine.isDrained = true;
    this.figures.evictions += machine.pods.size;
    for (const pod of machine.pods) this.pods.set(pod, undefined);
    machine.pods.clear();
  }

  async run(trace: readonly Minute[], autoscale: () => Promise<void> | void) {
    for (const { started, ended } of trace) {
      for (const pod of ended) {
        const machine = this.pods.get(pod);
        if (machine?.pods.delete(pod)) charge(machine.free, pod, -1);
        this.pods.delete(pod);
      }
      for (const pod of started) this.pods.set(pod, undefined);
      this.#schedule();
      await autoscale();
      this.#schedule();
      this.figures.pendingMinutes += this.pending.length;
      for (const machine of this.machines) this.figures.cost += machine.flavor.price / 60;
      this.machines = this.machines.filter(({ isDrained }) => !isDrained);
      this.minute++;
    }
    return this.figures;
  }

  /** As kube-scheduler does by default, it prefers the node that is least allocated, and evenly so. */
  #schedule(): void {
    const { ready } = this;
    for (const pod of this.pending) {
      let best: { machine: Machine; score: number } | undefined;
      for (const machine of ready) {
        if (!fits(pod, machine.free) || machine.pods.size === MAX_PODS) continue;
        const cpu = (machine.free.cpuCores - pod.cpuCores) / machine.flavor.cpuCores;
        const memory = (machine.free.memoryMiB - pod.memoryMiB) / machine.flavor.memoryMiB;
        const score = (cpu + memory) / 2 + 1 - Math.abs(cpu - memory) / 2;
        if (!best || score > best.score) best = { machine, score };
      }
      if (!best) continue;
      best.machine.pods.add(pod);
      charge(best.machine.free, pod);
      this.pods.set(pod, best.machine);
    }
  }
}
