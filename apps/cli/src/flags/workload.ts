// The flags that describe a new workload.
import { Option } from 'commander';
import { listCollector, pairCollector, parseLabelValue } from './collectors.js';
import { parseAmount } from './numbers.js';
import { parseDisk, parseMiB, type Disk } from './quantities.js';

export interface WorkloadFlags {
  readonly cpu: number;
  /** In MiB. */
  readonly memory: number;
  readonly disk?: readonly Disk[];
  readonly name: string;
  readonly kind?: string;
  readonly template?: string;
  readonly selector?: Record<string, string>;
  readonly extra?: Record<string, number>;
  readonly count: number;
}

export function cpuOption(): Option {
  return new Option('--cpu <cores>', 'virtual CPUs').argParser((written) => parseAmount(written));
}

export function memoryOption(): Option {
  return new Option('--memory <size>', 'such as 4GiB or 512MiB; GB is read as GiB').argParser(
    parseMiB,
  );
}

export function diskOption(): Option {
  return new Option('--disk <size[@storage]>', 'a disk; repeatable').argParser(
    listCollector(parseDisk),
  );
}

export function selectorOption(description = 'a node label'): Option {
  return new Option('--selector <key=value>', `${description}; repeatable`).argParser(
    pairCollector(parseLabelValue),
  );
}

export function extraOption(): Option {
  return new Option('--extra <key=amount>', 'another resource; repeatable').argParser(
    pairCollector(parseAmount),
  );
}

/** As GraphQL's WorkloadInput. */
export function workloadsOf(flags: WorkloadFlags): object[] {
  return Array.from({ length: flags.count }, (_, position) => ({
    name: flags.count === 1 ? flags.name : `${flags.name}-${position + 1}`,
    kind: flags.kind,
    cpuCores: flags.cpu,
    memoryMiB: flags.memory,
    disks: flags.disk,
    template: flags.template,
    nodeSelector: flags.selector,
    extra: flags.extra,
  }));
}
