import type { Command } from 'commander';
import { jsonOption, parseText } from './shared.js';

export function withTarget(command: Command): Command {
  return command
    .option('--url <url>', 'the server (default: $BERTH_URL, or else $HOST and $PORT)')
    .option(
      '--token <token>',
      'an API token (default: $BERTH_TOKEN, $BERTH_ADMIN_TOKEN, or the generated one)',
    );
}

/** The flags of a command that only asks a server. */
export function withServer(command: Command): Command {
  return withTarget(command).addOption(jsonOption());
}

/** A command that asks a server about one stored decision. */
export function decisionCommand(program: Command, name: string, which: string): Command {
  return withServer(program.command(name)).argument('<decision-id>', which, parseText);
}
