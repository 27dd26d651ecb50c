import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import type { Policy, TotalQuotas } from '@berth/engine';
import { badInput, BerthError, parseInput, redact, z } from '@berth/sdk';
import { checkPolicy, setUpCluster, type ClusterSetup } from './cluster-setup.js';
import { clusterConfigSchema, configSchema, type RateLimit } from './config.js';
import { CREDENTIAL_NAME } from './containment/plugin-environment.js';
import { inFile, readDocument } from './documents.js';
import { Expansion, variablesIn, type Environment } from './environment.js';
import { loadRegistry, type PluginSources } from './plugin-loader.js';
import type { Registry } from './registry.js';
import type { SignIn } from './sign-in-config.js';
import { typeOptions } from './typed-settings.js';
import type { Webhook } from './webhook-config.js';

const DEFAULT_CONFIG_FILE = 'berth.yaml';

/** A checked configuration with its plugins loaded. No backend has been called yet. */
export interface Setup {
  /** Undefined when there is no configuration file. */
  readonly configPath: string | undefined;
  readonly registry: Registry;
  readonly pluginSources: PluginSources;
  /** For the clusters that `putInventory` creates, and for files on the command line. */
  readonly defaultPolicy: Policy;
  readonly clusters: readonly ClusterSetup[];
  readonly totalQuotas: TotalQuotas | undefined;
  /** Each hears of every cluster, or of its `clusterIds`, beside the cluster's own webhook. */
  readonly webhooks: readonly Webhook[];
  /** Undefined when only API tokens are accepted. */
  readonly signIn: SignIn | undefined;
  readonly rateLimit: RateLimit;
  close(): Promise<void>;
}

export interface SetupOptions {
  /** Left out, `BERTH_CONFIG`, or else `berth.yaml` if it exists. */
  readonly configPath?: string;
  readonly env?: Environment;
  /** More clusters, written as in the file. */
  readonly extraClusters?: readonly unknown[];
  /** Leaves the clusters, webhooks and sign-in out, for work that needs neither them nor their credentials. */
  readonly withoutClusters?: boolean;
  /** Refuses a file with no settings, such as one that is being rewritten. */
  readonly refuseEmpty?: boolean;
}

export function findConfig({ configPath, env = process.env }: SetupOptions = {}):
  string | undefined {
  const named = configPath ?? (env['BERTH_CONFIG'] || undefined);
  if (named !== undefined) return resolve(named);
  return existsSync(DEFAULT_CONFIG_FILE) ? resolve(DEFAULT_CONFIG_FILE) : undefined;
}

/** Reads the configuration, loads the plugins and checks every option. Throws on the first fault. */
export async function loadSetup(options: SetupOptions = {}): Promise<Setup> {
  const { env = process.env, extraClusters = [], withoutClusters = false } = options;
  const configPath = findConfig(options);
  const folder = configPath === undefined ? process.cwd() : dirname(configPath);
  const document = configPath === undefined ? null : await readDocument(configPath);

  const expansion = new Expansion(env, folder);
  const clusters: ClusterSetup[] = [];
  const close = async () => {
    await Promise.all(clusters.map(({ backend }) => backend.close()));
  };

  return inFile(configPath ?? 'The configuration', async () => {
    if (options.refuseEmpty && configPath !== undefined && document === null)
      throw new BerthError(
        'BAD_USER_INPUT',
        'is empty; to remove every setting, write clusters: []',
      );
    const written = parseInput(z.record(z.string(), z.unknown()), document ?? {});
    const wanted = withoutClusters
      ? { ...written, clusters: [], webhooks: [], signIn: null }
      : written;
    const config = parseInput(configSchema, expansion.expand(wanted));

    const pluginSources = {
      specifiers: config.plugins,
      folder,
      containment: config.containment,
      withheld: variablesIn([written['clusters'], written['webhooks']]),
    };
    const registry = await loadRegistry(pluginSources);
    for (const policy of [config.defaultPolicy, ...config.clusters.map((one) => one.policy)])
      typeOptions(registry, policy);
    const defaultPolicy = checkPolicy(registry, config.defaultPolicy, 'defaultPolicy');

    const extra = extraClusters.map((cluster) => parseInput(clusterConfigSchema, cluster));
    for (const [position, cluster] of [...config.clusters, ...extra].entries()) {
      if (clusters.some(({ id }) => id === cluster.id)) {
        throw badInput(
          'clusters',
          `the id "${cluster.id}" is needed for another cluster; rename yours`,
        );
      }
      clusters.push(
        await setUpCluster(
          registry,
          cluster,
          config.defaultPolicy,
          `clusters[${position}]`,
          folder,
          expansion.secrets(`clusters[${position}].`),
        ),
      );
    }

    return {
      configPath,
      registry,
      pluginSources,
      defaultPolicy,
      clusters,
      totalQuotas: config.totalQuotas,
      webhooks: config.webhooks,
      signIn: config.signIn,
      rateLimit: config.rateLimit,
      close: () => close().finally(() => registry.close()),
    };
  }).catch(async (error: unknown) => {
    // The fault in the configuration is the one to report.
    await close().catch(() => {});
    // A complaint may quote a secret that was put in the wrong place, and it reaches the log and the API.
    const credentials = variablesIn(document).filter((name) => CREDENTIAL_NAME.test(name));
    const secrets = [...expansion.secrets(), ...credentials.map((name) => env[name])];
    if (error instanceof Error) error.message = redact(error.message, secrets);
    throw error;
  });
}
