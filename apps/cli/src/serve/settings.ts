import { findConfig } from '@berth/host';
import { fields, parseInput } from '@berth/sdk';
import { tokenFromVariable } from '../admin-token.js';
import {
  configuredDataDir,
  configuredHost,
  configuredPathPrefix,
  configuredPort,
  configuredTls,
  secretVariable,
  variable,
} from '../environment.js';
import type { ConfigFlags } from '../flags/shared.js';

const logLevel = fields.keyword('trace', 'debug', 'info', 'warn', 'error', 'fatal', 'silent');

export interface ServeFlags extends ConfigFlags {
  readonly host?: string;
  readonly port?: number;
  readonly demo?: boolean;
  readonly demoIfUnconfigured?: boolean;
}

export type ServeSettings = Readonly<ReturnType<typeof settingsOf>>;

export function settingsOf(flags: ServeFlags) {
  const configPath = findConfig({ configPath: flags.config });
  return {
    configPath,
    demo: flags.demo ?? (flags.demoIfUnconfigured === true && configPath === undefined),
    host: flags.host ?? configuredHost(),
    port: flags.port ?? configuredPort(),
    tls: configuredTls(),
    pathPrefix: configuredPathPrefix(),
    logLevel: parseInput(logLevel, variable('BERTH_LOG_LEVEL') ?? 'info', 'BERTH_LOG_LEVEL'),
    dataDir: configuredDataDir(),
    /** Undefined for a private Postgres. */
    databaseUrl: secretVariable('DATABASE_URL'),
    /** Undefined for a generated one. */
    adminToken: tokenFromVariable('BERTH_ADMIN_TOKEN'),
  };
}
