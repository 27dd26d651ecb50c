// The flags that describe a new workload.
import { Option, type Command } from 'commander';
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

export function withSize(command: Command, { required = false } = {}): Command {
  const add = required ? 'requiredOption' : 'option';
  command[add]('--cpu <cores>', 'its virtual CPUs', (written) => parseAmount(written));
  command[add](
    '--memory <size>',
    'its memory, such as 4GiB or 512MiB; GB is read as GiB',
    parseMiB,
  );
  return command.option(
    '--disk <size[@storage]>',
    'a disk, on this storage or else on one that Berth chooses; repeatable',
    listCollector(parseDisk),
  );
}

export function selectorOption(description = 'a label that its node must have'): Option {
  return new Option('--selector <key=value>', `${description}; repeatable`).argParser(
    pairCollector(parseLabelValue),
  );
}

/** What it needs of a node, beside room. */
export function withNeeds(command: Command): Command {
  return command
    .addOption(selectorOption())
    .option(
      '--extra <key=amount>',
      'another resource, such as nvidia.com/gpu=1; repeatable',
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
