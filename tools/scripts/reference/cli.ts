import type { Argument, Command, Option } from 'commander';
import { createProgram } from '../../../apps/cli/dist/commands.js';
import { findCommand, TOPICS } from '../../../apps/cli/dist/help/help.js';
import { PLAN_EXIT_CODES, type CommandHelp } from '../../../apps/cli/dist/help/topic.js';
import { CLIENT_VARIABLES } from '../../../apps/cli/dist/help/variables.js';
import { blocks, code, described, fenced, figure, linkTo, sentences, table } from './markdown.js';
import { variablesTable } from './variables.js';

/** So many commands have these that they are described once. */
const SHARED_FLAGS = ['--inventory', '--config', '--url', '--token', '--json'];
/** A bound above this only guards against overflow. */
const LARGEST_SHOWN = 1e6;

const INTRODUCTION = `# The \`berth\` command

Every command has \`--help\`. In a clone, write \`npm run -s berth --\` in place of \`berth\`. The examples on \`demo\` clusters need the server of \`npm start\` or \`berth serve --demo\`.`;

const CONVENTIONS = `## Conventions

### A file or a server

With \`--cluster\`, a command asks a server. With \`--inventory\`, it needs no server, database or network, and holds and stores nothing. The file is [an inventory](inventory.md), the output of \`pvesh get /cluster/resources --output-format json\`, or a saved Kubernetes or Nomad cluster. Plugins and \`defaultPolicy\` then come from the configuration, whose clusters are ignored.

A node or a workload is given by its id, or by a name that no other has. An id wins over a name.

### Sizes and durations

A size needs a unit: \`K\`, \`M\`, \`G\` or \`T\`, and then optionally \`i\`, \`B\` or both, in any letter case. Every unit is binary, so **\`4GB\` means 4 GiB**, as do \`4G\`, \`4Gi\` and \`4096MiB\`. Write decimals with a point, as in \`0.5TiB\`. A bare number or a comma is refused, since either is ambiguous.

A duration is written as \`90s\`, \`10m\`, \`2h\` or \`7d\`. A bare number is seconds, except in \`--expires\`, \`--from\` and \`--to\`, which refuse it. A fraction is written as \`0.3\` for 30%.

### Output

Errors and warnings go to stderr. With \`--json\`, stdout holds one JSON value, or nothing when there is no answer to give. Its fields are named as in [the API](api.md). On a file, \`clusterId\` and the ids of a decision and its steps are null. With \`--execute\`, the JSON is printed last, and progress goes to stderr.

Tables list names as people count, with \`pve2\` before \`pve10\`. Rankings and a plan's steps keep their own order, and JSON keeps the server's.

### Exit codes

A command exits with 0 on success and with 1 on an error, unless its section says more. Ctrl-C while it follows a plan or a backtest gives 130. The commands that make or execute a plan have these codes:`;

const ENVIRONMENT = `### Environment

A flag goes over its variable, and an empty variable counts as unset. \`BERTH_TOKEN\` may name a file, as \`\${file:PATH}\`. The data folder is \`.berth\` in the working folder, so elsewhere set \`BERTH_DATA_DIR\` or a token. [The server](configuration.md#environment) has variables of its own.`;

/** Such as "vm or container". */
const CHOICES = /^[a-z-]+(, [a-z-]+)* or [a-z-]+(?=;|$)/;

/** Help for a terminal has no capitals, full stops or code spans. */
function asSentence(text: string): string {
  const marked = text.replace(/\$[A-Z_]+|--[a-z-]+/g, code).replace(
    CHOICES,
    (words) =>
      `one of ${words
        .split(/, | or /)
        .map(code)
        .join(', ')}`,
  );
  return `${marked.replace(/^[a-z](?=[a-z]*[ :,]|[a-z]*$)/, (first) => first.toUpperCase())}.`;
}

function valuesOf({ argChoices, parseArg }: Option | Argument): string | undefined {
  if (argChoices) return `It is one of ${argChoices.map(code).join(', ')}.`;
  const { min, max } = (parseArg ?? {}) as { min?: number; max?: number };
  return max === undefined || max > LARGEST_SHOWN
    ? undefined
    : `It takes ${min} to ${figure(max)}.`;
}

function rowOf(term: string, one: Option | Argument, isRequired: boolean, where: string) {
  const description = described(`${term} of ${where}`, one.description);
  const [, meaning = description, written] = /^(.*?)(?: \(default: (.*)\))?$/.exec(description)!;
  const usual =
    one.defaultValue === undefined
      ? written?.replace(/\$[A-Z_]+/g, code)
      : code(String(one.defaultValue));
  return [
    code(term),
    isRequired ? 'required' : (usual ?? ''),
    sentences(asSentence(meaning), valuesOf(one)),
  ];
}

const flagsTable = (options: readonly Option[], where: string) =>
  table(
    ['Flag', 'Default', 'Meaning'],
    options.map((option) => rowOf(option.flags, option, option.mandatory, where)),
  );

const exitCodesTable = (codes: Readonly<Record<number, string>>) =>
  table(['Exit code', 'Meaning'], Object.entries(codes));

function argumentTerm(one: Argument): string {
  const name = one.name() + (one.variadic ? '...' : '');
  return one.required ? `<${name}>` : `[${name}]`;
}

function sectionOf(
  name: string,
  command: Command,
  help: CommandHelp,
  shared: readonly Option[],
): string {
  const isShared = ({ flags, description }: Option) =>
    shared.some((one) => one.flags === flags && one.description === description);
  const own = command.options.filter((option) => !isShared(option));
  const common = command.options.filter(isShared).map(({ long }) => code(long!));
  const groups = [...new Set(own.map(({ helpGroupHeading }) => helpGroupHeading))];
  const { examples, notes = [], exitCodes } = help;

  return blocks(
    `### ${code(name)}`,
    asSentence(described(name, command.description())),
    fenced('sh', examples),
    ...notes,
    table(
      ['Argument', 'Default', 'Meaning'],
      command.registeredArguments.map((one) => rowOf(argumentTerm(one), one, one.required, name)),
    ),
    ...groups.flatMap((group) => [
      group,
      flagsTable(
        own.filter(({ helpGroupHeading }) => helpGroupHeading === group),
        name,
      ),
    ]),
    sentences(
      common.length > 0 &&
        `It takes the ${linkTo('Shared flags', 'shared flags')} ${common.join(', ')}.`,
      exitCodes === PLAN_EXIT_CODES &&
        `It has the ${linkTo('Exit codes', 'exit codes of a plan')}.`,
    ),
    exitCodes && exitCodes !== PLAN_EXIT_CODES && exitCodesTable(exitCodes),
  );
}

function pathsUnder({ commands }: Command): string[] {
  return commands.flatMap((command) =>
    command.commands.length === 0
      ? command.name()
      : pathsUnder(command).map((path) => `${command.name()} ${path}`),
  );
}

export function cliPage(): string {
  const program = createProgram();
  const missing = pathsUnder(program).find((path) =>
    TOPICS.every(({ commands }) => !commands[path]),
  );
  if (missing)
    throw new Error(`berth ${missing} has no example. Add it to a topic in apps/cli/src/help.`);
  const { options } = findCommand(program, 'nodes');
  const shared = SHARED_FLAGS.map((flag) => options.find(({ long }) => long === flag)!);

  const contents = TOPICS.map(({ heading, commands }) => [
    linkTo(heading),
    Object.keys(commands)
      .map((path) => linkTo(`berth ${path}`, code(path)))
      .join(', '),
  ]);
  return blocks(
    INTRODUCTION,
    table(['Topic', 'Commands'], contents),
    CONVENTIONS,
    exitCodesTable(PLAN_EXIT_CODES),
    '### Shared flags',
    flagsTable(shared, 'every command'),
    ENVIRONMENT,
    variablesTable(CLIENT_VARIABLES),
    ...TOPICS.flatMap(({ heading, commands }) => [
      `## ${heading}`,
      ...Object.entries(commands).map(([path, help]) =>
        sectionOf(`berth ${path}`, findCommand(program, path), help, shared),
      ),
    ]),
  );
}
