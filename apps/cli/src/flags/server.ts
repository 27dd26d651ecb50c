import { Option, type Command } from 'commander';
import { jsonOption, parseText } from './shared.js';

export function urlOption(): Option {
  return new Option('--url <url>', 'the server (default: $BERTH_URL, or else $HOST and $PORT)');
}

export function tokenOption(): Option {
  return new Option(
    '--token <token>',
    'an API token (default: $BERTH_TOKEN, $BERTH_ADMIN_TOKEN, or the generated one)',
  );
}

/** The flags of a command that only asks a server. */
export function withServer(command: Command): Command {
  return command.addOption(urlOption()).addOption(tokenOption()).addOption(jsonOption());
}

/** A command that asks a server about one stored decision. */
export function decisionCommand(program: Command, name: string, which: string): Command {
  return withServer(program.command(name)).argument('<decision-id>', which, parseText);
}
