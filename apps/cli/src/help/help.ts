// Adds examples, notes and exit codes to each command's help, and lists the commands by topic.
import type { Command } from 'commander';
import { EXECUTING } from './executing.js';
import { HISTORY } from './history.js';
import { LOOKING } from './looking.js';
import { PLANNING } from './planning.js';
import { PLUGINS } from './plugins.js';
import { RULES } from './rules.js';
import { SERVER } from './server.js';
import type { CommandHelp, Topic } from './topic.js';
import { CLIENT_VARIABLES, SERVER_VARIABLES, type Variable } from './variables.js';

export const TOPICS: readonly Topic[] = [
  SERVER,
  LOOKING,
  RULES,
  PLANNING,
  EXECUTING,
  HISTORY,
  PLUGINS,
];

/** Prose is hard to read across a wide terminal. */
const MAX_WIDTH = 100;

export function findCommand(program: Command, path: string): Command {
  return path
    .split(' ')
    .reduce((parent, name) => parent.commands.find((one) => one.name() === name)!, program);
}

/** Lays text out as commander does the flags. */
function layoutOf(command: Command) {
  const help = command.createHelp();
  const width = Math.min(process.stdout.columns || 80, MAX_WIDTH);
  help.helpWidth = width;
  return {
    paragraph: (text: string) => help.boxWrap(text, width),
    list(title: string, items: readonly (readonly [term: string, text: string])[]) {
      const widest = Math.max(...items.map(([term]) => term.length));
      const lines = items.map(([term, text]) => help.formatItem(term, widest, text, help));
      return [title, ...lines].join('\n');
    },
  };
}

function formatHelp(command: Command, { examples, notes = [], exitCodes }: CommandHelp): string {
  const layout = layoutOf(command);
  const parts = [
    ['Examples:', ...examples].join('\n  '),
    ...notes.map(layout.paragraph),
    ...(exitCodes ? [layout.list('Exit codes:', Object.entries(exitCodes))] : []),
  ];
  return `\n${parts.join('\n\n')}`;
}

function addVariables(command: Command, variables: readonly Variable[]): void {
  const items = variables.map(
    ({ name, meaning, usual }) =>
      [name, usual ? `${meaning} (default: ${usual})` : meaning] as const,
  );
  command.addHelpText('after', () => `\n${layoutOf(command).list('Environment:', items)}`);
}

export function addHelp(program: Command): void {
  for (const { heading, commands } of TOPICS) {
    for (const [path, help] of Object.entries(commands)) {
      const command = findCommand(program, path);
      command.addHelpText('after', () => formatHelp(command, help));
      (command.parent === program ? command : command.parent!).helpGroup(`${heading}:`);
    }
  }
  program.commandsGroup('Help:').helpCommand(true);
  addVariables(program, CLIENT_VARIABLES);
  addVariables(findCommand(program, 'serve'), SERVER_VARIABLES);
}
