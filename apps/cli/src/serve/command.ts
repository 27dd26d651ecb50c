import type { Command } from 'commander';
import { DEFAULT_HOST, DEFAULT_PORT } from '../environment.js';
import { parsePort } from '../flags/numbers.js';
import { configOption, parseText } from '../flags/shared.js';
import { serve } from './serve.js';
import { settingsOf, type ServeFlags } from './settings.js';
import { tuneNodeForServing } from './tune-node.js';

export function addServeCommand(program: Command): void {
  program
    .command('serve')
    .description('run the server, on $DATABASE_URL or else on a private Postgres')
    .addOption(configOption())
    .option('--host <host>', `where to listen (default: $HOST, or ${DEFAULT_HOST})`, parseText)
    .option(
      '--port <port>',
      `the port; 0 takes a free one (default: $PORT, or ${DEFAULT_PORT})`,
      parsePort,
    )
    .option(
      '--demo',
      'add simulated Proxmox, Nomad and CCE clusters: demo, demo-nomad and demo-cce',
    )
    .option(
      '--demo-if-unconfigured',
      'add them only when there is no configuration file, as npm start does',
    )
    .hook('preAction', tuneNodeForServing)
    .action((flags: ServeFlags) => serve(settingsOf(flags)));
}
