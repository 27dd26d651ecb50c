// A week of pods, minute by minute: services that follow the day, and batch jobs.
import { seededRandom } from './cluster.js';

export const MINUTES = 7 * 1440;
const SERVICES = 12;
const JOBS_PER_MINUTE = 0.08;
/** As the HorizontalPodAutoscaler's defaults have it. */
const [TOLERANCE, STABLE_MINUTES] = [0.1, 5];

export interface Pod {
  /** Later pods have higher ids. */
  readonly id: string;
  readonly cpuCores: number;
  readonly memoryMiB: number;
}

export interface Minute {
  readonly started: Pod[];
  readonly ended: Pod[];
}

export function traceOf(seed: number): Minute[] {
  const random = seededRandom(seed);
  const pick = <Item>(choices: readonly Item[]) => choices[Math.floor(random() * choices.length)]!;
  const size = (cores: readonly number[]) => {
    const cpuCores = pick(cores);
    return { cpuCores, memoryMiB: cpuCores * pick([1024, 2048, 4096, 4096, 8192]) };
  };
  const services = Array.from({ length: SERVICES }, () => ({
    size: size([0.25, 0.5, 0.5, 1, 2]),
    usual: 3 + 17 * random(),
    swing: pick([0, 0.2, 0.4, 0.6, 0.7]),
    peakHour: 11 + 8 * random(),
    noise: 0,
    wanted: [] as number[],
    pods: [] as Pod[],
  }));
  const trace = Array.from({ length: MINUTES }, (): Minute => ({ started: [], ended: [] }));
  let count = 0;

  trace.forEach(({ started, ended }, minute) => {
    const start = (sized: Omit<Pod, 'id'>) => {
      started.push({ id: `pod${String(count++).padStart(6, '0')}`, ...sized });
      return started.at(-1)!;
    };
    for (const service of services) {
      const { usual, swing, peakHour, pods } = service;
      service.noise = 0.98 * service.noise + 0.06 * (random() - 0.5);
      const day = Math.cos((2 * Math.PI * (minute / 60 - peakHour)) / 24);
      const weekend = minute >= 5 * 1440 ? 1 - swing / 2 : 1;
      const load = usual * (1 + swing * day) * weekend * (1 + 2 * swing * service.noise);
      const isNear = Math.abs(load - pods.length) <= TOLERANCE * pods.length;
      const wanted = isNear ? pods.length : Math.max(2, Math.ceil(load));
      service.wanted = [...service.wanted.slice(1 - STABLE_MINUTES), wanted];
      while (pods.length < wanted) pods.push(start(service.size));
      while (pods.length > Math.max(...service.wanted)) ended.push(pods.pop()!);
    }
    if (random() < JOBS_PER_MINUTE) {
      const job = start(size([0.5, 1, 2, 3]));
      trace[minute + 10 + Math.floor(170 * random() ** 2)]?.ended.push(job);
    }
  });
  return trace;
}
