import type { StrategyInput, WorkloadInput } from '@berth/client';

/** The form as it is typed, which is also how the address keeps it. */
export type Question = Record<keyof typeof DEFAULTS, string>;

const DEFAULTS = {
  cluster: '',
  cpu: '2',
  memory: '4',
  disk: '20',
  kind: 'VM',
  template: '',
  strategy: '',
  options: '',
};

export function questionIn(search: URLSearchParams): Question {
  const entries = Object.entries(DEFAULTS).map(([key, usual]) => [key, search.get(key) ?? usual]);
  return Object.fromEntries(entries) as Question;
}

export function strategyOf({ strategy, options }: Question): StrategyInput | undefined {
  if (!strategy) return undefined;
  try {
    return { name: strategy, options: JSON.parse(options) as unknown };
  } catch {
    return { name: strategy, options: {} };
  }
}

/** Undefined until both sizes are typed. */
export function workloadOf(question: Question): WorkloadInput | undefined {
  const [cpuCores, memoryGiB] = [parseFloat(question.cpu), parseFloat(question.memory)];
  const sizeGiB = parseFloat(question.disk);
  if (!(cpuCores > 0 && memoryGiB > 0)) return undefined;
  return {
    name: 'what-if',
    kind: question.kind === 'CONTAINER' ? 'CONTAINER' : 'VM',
    cpuCores,
    memoryMiB: memoryGiB * 1024,
    disks: sizeGiB > 0 ? [{ sizeGiB }] : [],
    template: question.template || undefined,
  };
}
