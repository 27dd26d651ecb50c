import { Command } from 'commander';
import { DECISION_FLAGS_BY_FIELD } from './decide/flags.js';
import { blameFlags, type FlagsByField } from './flags/blame.js';

/** The input field behind a flag, unless it is the same name with or without `Id`. */
const FIELDS: Readonly<Record<string, string>> = {
  '--cluster': 'cluster(Id|Ids\\S*)?',
  '--count-by': 'by',
  '--cpu': 'cpuCores',
  '--disk': 'disks\\S*',
  '--extra': 'extra\\S*',
  '--memory': 'memoryMiB',
  '--selector': 'nodeSelector\\S*',
  '--ttl': 'ttlSeconds',
  '--type': 'types\\S*',
};

const ARGUMENTS: Readonly<Record<string, FlagsByField>> = {
  'action-id': [[/^id:/, 'ACTION_ID:']],
  node: [[/^nodeIds\S*:/, 'NODE:']],
};

/** A complaint about these gives its figures in the field's unit. */
const UNITS: Readonly<Record<string, string>> = {
  '--memory': ' (in MiB)',
  '--ttl': ' (in seconds)',
};

function flagsByFieldOf({ options, registeredArguments }: Command): FlagsByField {
  const blame = (flag: string, field: string) => {
    const pattern = new RegExp(`^((filter|manual|workloads\\[\\d+\\])\\.)?${field}:`);
    return [pattern, `${flag}${UNITS[flag] ?? ''}:`] as const;
  };
  return [
    ...(options.some(({ long }) => long === '--option') ? DECISION_FLAGS_BY_FIELD : []),
    ...options.map((one) => blame(one.long!, FIELDS[one.long!] ?? `${one.attributeName()}(Id)?`)),
    ...registeredArguments.flatMap((one) => ARGUMENTS[one.name()] ?? []),
  ];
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
