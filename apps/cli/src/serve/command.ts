import { findConfig } from '@berth/host';
import { fields, parseInput } from '@berth/sdk';
import type { Command } from 'commander';
import { tokenFromVariable } from '../admin-token.js';
import {
  configuredDataDir,
  configuredHost,
  configuredPort,
  DEFAULT_HOST,
  DEFAULT_PORT,
  variable,
} from '../environment.js';
import { parsePort } from '../flags/numbers.js';
import { configOption, parseText, type ConfigFlags } from '../flags/shared.js';
import { serve, type ServeSettings } from './serve.js';
import { tuneNodeForServing } from './tune-node.js';

const logLevel = fields.keyword('trace', 'debug', 'info', 'warn', 'error', 'fatal', 'silent');

interface ServeFlags extends ConfigFlags {
  readonly host?: string;
  readonly port?: number;
  readonly demo?: boolean;
  readonly demoIfUnconfigured?: boolean;
}

function settingsOf(flags: ServeFlags): ServeSettings {
  const configPath = findConfig({ configPath: flags.config });
  return {
    configPath,
    demo: flags.demo ?? (flags.demoIfUnconfigured === true && configPath === undefined),
    host: flags.host ?? configuredHost(),
    port: flags.port ?? configuredPort(),
    logLevel: parseInput(logLevel, variable('BERTH_LOG_LEVEL') ?? 'info', 'BERTH_LOG_LEVEL'),
    dataDir: configuredDataDir(),
    databaseUrl: variable('DATABASE_URL'),
    adminToken: tokenFromVariable('BERTH_ADMIN_TOKEN'),
  };
}

export function addServeCommand(program: Command): void {
  program
    .command('serve')
    .description('run the server, on $DATABASE_URL or else on a private Postgres')
    .addOption(configOption())
    .option('--host <host>', `where to listen (default: $HOST, or ${DEFAULT_HOST})`, parseText)
    .option('--port <port>', `0 takes a free one (default: $PORT, or ${DEFAULT_PORT})`, parsePort)
    .option(
      '--demo',
      'add simulated Proxmox, Nomad and CCE clusters: demo, demo-nomad and demo-cce',
    )
    .option('--demo-if-unconfigured', 'the same, but only when there is no configuration file')
    .hook('preAction', tuneNodeForServing)
    .action((flags: ServeFlags) => serve(settingsOf(flags)));
}
