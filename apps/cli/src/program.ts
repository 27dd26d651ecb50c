import { BerthError } from '@berth/sdk';
import { Command } from 'commander';

/** Input fields, and the flag that fills each. */
type FlagsByField = readonly (readonly [field: RegExp, flag: string])[];

const STRATEGY_FLAGS: FlagsByField = [
  [/^strategy\.name:/, '--strategy:'],
  [/^strategy\.options:/, '--option:'],
  [/^strategy\.options\./, '--option '],
];

/** The input field behind a flag, unless it is the same name with or without `Id`. */
const FIELDS: Readonly<Record<string, string>> = {
  '--add': 'addNodes',
  '--cluster': 'cluster(Id|Ids\\S*)?',
  '--count-by': 'by',
  '--cpu': 'cpuCores',
  '--disk': 'disks\\S*',
  '--empty': 'emptyStorageId',
  '--extra': 'extra\\S*',
  '--group': '(group|affinity\\S*)',
  '--lose': 'loseNodeIds\\S*',
  '--memory': 'memoryMiB',
  '--node': '(nodeId|node|allowedNodeIds\\S*)',
  '--selector': 'nodeSelector\\S*',
  '--to': 'to(StorageIds\\S*)?',
  '--ttl': 'ttlSeconds',
  '--type': 'types\\S*',
};

const ARGUMENTS: Readonly<Record<string, FlagsByField>> = {
  'action-id': [[/^id:/, 'ACTION_ID:']],
  node: [[/^nodeId(s\S*)?:/, 'NODE:']],
  workload: [[/^workloadIds\S*:/, 'WORKLOAD:']],
};

/** A complaint about these gives its figures in the field's unit. */
const UNITS: Readonly<Record<string, string>> = {
  '--memory': ' (in MiB)',
  '--ttl': ' (in seconds)',
};

function flagsByFieldOf({ options, registeredArguments }: Command): FlagsByField {
  const blame = (flag: string, field: string) => {
    const pattern = new RegExp(
      `^((filter|manual|workload|(workloads|addNodes)\\[\\d+\\])\\.)?${field}:`,
    );
    return [pattern, `${flag}${UNITS[flag] ?? ''}:`] as const;
  };
  return [
    ...(options.some(({ long }) => long === '--option') ? STRATEGY_FLAGS : []),
    ...options.map((one) => blame(one.long!, FIELDS[one.long!] ?? `${one.attributeName()}(Id)?`)),
    ...registeredArguments.flatMap((one) => ARGUMENTS[one.name()] ?? []),
  ];
}

/** Runs `work`, and rewords a complaint about an input field as one about the flag behind it. */
async function blameFlags(flags: FlagsByField, work: () => void | Promise<void>): Promise<void> {
  try {
    await work();
  } catch (error) {
    // One with a cause is about a file or a plugin, whose fields no flag fills.
    if (!(error instanceof BerthError) || error.cause) throw error;
    const lines = error.message.split('\n').map((line) => {
      const match = flags.find(([field]) => field.test(line));
      return match ? line.replace(...match) : line;
    });
    // A batch repeats one flag's fault for each of its workloads.
    const faults = new Set(lines.filter((line) => !/^and \d+ more$/.test(line)));
    throw new BerthError(error.code, [...faults].join('\n'), error.field);
  }
}

/** A command that rewords a complaint about an input field as one about its own flag. */
export class Program extends Command {
  override createCommand(name?: string): Program {
    return new Program(name);
  }

  override action(run: (...args: unknown[]) => void | Promise<void>): this {
    return super.action((...args: unknown[]) =>
      blameFlags(flagsByFieldOf(this), () => run(...args)),
    );
  }
}
