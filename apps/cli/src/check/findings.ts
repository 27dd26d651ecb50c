import { loadSetup, type Setup } from '@berth/host';
import { findPostgresBinaries, missingBinariesMessage } from '@berth/local-postgres';
import { messageOf, type Finding } from '@berth/sdk';
import { configuredPathPrefix, configuredTls, secretVariable } from '../environment.js';

export interface CheckFinding extends Finding {
  /** `configuration`, `plugins`, `sign-in`, `server`, `database` or `cluster ID`. */
  readonly subject: string;
}

const about = (subject: string, findings: readonly Finding[]): CheckFinding[] =>
  findings.map((finding) => ({ subject, ...finding }));

function configurationFinding({ configPath }: Setup): Finding {
  if (configPath !== undefined) return { level: 'ok', message: `${configPath} is valid.` };
  return {
    level: 'warning',
    message: 'There is no configuration file, so only pushed clusters can be served.',
    fix: 'Write berth.yaml, or name a file with --config or BERTH_CONFIG.',
  };
}

function pluginFindings({ registry: { strategies, filters, connectors } }: Setup): Finding[] {
  return Object.entries({ Strategies: strategies, Filters: filters, Connectors: connectors })
    .filter(([, catalog]) => catalog.byName.size > 0)
    .map(([kind, catalog]) => {
      const names = [...catalog.byName.keys()].map((name) => `${name} ${catalog.versionOf(name)}`);
      return { level: 'ok', message: `${kind}: ${names.join(', ')}.` };
    });
}

async function signInFindings({ signIn }: Setup): Promise<Finding[]> {
  return signIn ? (await import('@berth/api')).checkProvider(signIn) : [];
}

async function serverFindings(): Promise<Finding[]> {
  try {
    configuredPathPrefix();
    const tls = configuredTls();
    return tls ? [await (await import('@berth/api')).checkCertificate(tls)] : [];
  } catch (error) {
    return [{ level: 'error', message: messageOf(error) }];
  }
}

async function setupFindings(configPath: string | undefined): Promise<CheckFinding[]> {
  let setup: Setup;
  try {
    setup = await loadSetup({ configPath });
  } catch (error) {
    return about('configuration', [{ level: 'error', message: messageOf(error) }]);
  }
  try {
    const clusters = await Promise.all(
      setup.clusters.map(async ({ id, backend }) => about(`cluster ${id}`, await backend.check())),
    );
    return [
      ...about('configuration', [configurationFinding(setup)]),
      ...about('plugins', pluginFindings(setup)),
      ...about('sign-in', await signInFindings(setup)),
      ...clusters.flat(),
    ];
  } finally {
    await setup.close();
  }
}

async function databaseFinding(): Promise<Finding> {
  const databaseUrl = secretVariable('DATABASE_URL');
  if (databaseUrl !== undefined) return (await import('@berth/api')).checkDatabase(databaseUrl);
  if (findPostgresBinaries()) {
    return { level: 'ok', message: 'DATABASE_URL is unset, so Berth will run a private Postgres.' };
  }
  return {
    level: 'warning',
    message: 'DATABASE_URL is unset and Postgres is not installed, so berth serve cannot start.',
    fix: missingBinariesMessage(),
  };
}

/** Looks at all that `berth serve` would need, and changes none of it. */
export async function gatherFindings(configPath: string | undefined): Promise<CheckFinding[]> {
  const [setup, database] = await Promise.all([
    setupFindings(configPath),
    databaseFinding().catch((error: unknown): Finding => ({
      level: 'error',
      message: messageOf(error),
    })),
  ]);
  return [...setup, ...about('server', await serverFindings()), ...about('database', [database])];
}
