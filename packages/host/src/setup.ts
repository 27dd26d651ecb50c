import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { policySchema, type Policy } from '@berth/engine';
import { badInput, messageOf, parseInput, QUESTIONS, z, type Labels } from '@berth/sdk';
import { Backend } from './backend.js';
import { clusterConfigSchema, configSchema, type ClusterConfig, type Webhook } from './config.js';

import { inFile, readDocument } from './documents.js';
import { expandEnvironment, typeVariables, type Environment } from './environment.js';
import { loadRegistry, type PluginSources } from './plugin-loader.js';
import type { Registry } from './registry.js';
import { scrub } from './scrub.js';
import { typeSettings } from './typed-settings.js';

const DEFAULT_CONFIG_FILE = 'berth.yaml';
const DEFAULT_MAX_SNAPSHOT_AGE_SECONDS = 60;

export interface ClusterSetup {
  readonly id: string;
  readonly connector: string;
  readonly labels: Labels;
  readonly policy: Policy;
  readonly pollSeconds: number;
  /** Undefined for no limit. */
  readonly maxSnapshotAgeSeconds: number | undefined;
  readonly backend: Backend;
  readonly webhook: Webhook | undefined;
}

/** A checked configuration with its plugins loaded. No backend has been called yet. */
export interface Setup {
  /** Undefined when there is no configuration file. */
  readonly configPath: string | undefined;
  readonly registry: Registry;
  readonly pluginSources: PluginSources;
  /** For the clusters that `putInventory` creates, and for files on the command line. */
  readonly defaultPolicy: Policy;
  readonly clusters: readonly ClusterSetup[];
  close(): Promise<void>;
}

export interface SetupOptions {
  /** Left out, `BERTH_CONFIG`, or else `berth.yaml` if it exists. */
  readonly configPath?: string;
  readonly env?: Environment;
  /** More clusters, written as in the file. */
  readonly extraClusters?: readonly unknown[];
  /** Leaves the clusters out, for work that needs neither them nor their credentials. */
  readonly withoutClusters?: boolean;
}

export function findConfig({ configPath, env = process.env }: SetupOptions = {}):
  string | undefined {
  const named = configPath ?? (env['BERTH_CONFIG'] || undefined);
  if (named !== undefined) return resolve(named);
  return existsSync(DEFAULT_CONFIG_FILE) ? resolve(DEFAULT_CONFIG_FILE) : undefined;
}

function checkPolicy(registry: Registry, written: unknown, field: string): Policy {
  const policy = parseInput(policySchema, written, field);
  for (const question of QUESTIONS)
    registry.pluginsFor(question, policy, undefined, field).fallback?.();
  return policy;
}

type Written = Readonly<Record<string, unknown>>;

/** A cluster's sections replace the default ones whole. What its connector implies goes in between, key by key. */
function mergePolicies(
  usual: Written,
  implied: Readonly<Record<string, Written>>,
  own: Written,
): Written {
  const merged = { ...usual, ...own };
  for (const [section, settings] of Object.entries(implied)) {
    const written = merged[section] ?? {};
    // Anything else is left for the schema to refuse.
    if (typeof written !== 'object' || Array.isArray(written)) continue;
    const { strategy, options: _, ...rest } = written as Written;
    // Options belong to the strategy that they were written for.
    const kept = section in own || (settings['strategy'] ?? strategy) === strategy ? written : rest;
    merged[section] = section in own ? { ...settings, ...kept } : { ...kept, ...settings };
  }
  return merged;
}

async function setUpCluster(
  registry: Registry,
  config: ClusterConfig,
  defaultPolicy: Written,
  field: string,
  folder: string,
) {
  const { id, connector, labels, pollSeconds, webhook } = config;
  const selection = { name: connector, options: config.options };
  const { options } = registry.connectors.choose(
    selection,
    `${field}.connector`,
    `${field}.options`,
  );

  const implied = registry.connectors.byName.get(connector)!.policy?.(options) ?? {};
  const policy = checkPolicy(
    registry,
    mergePolicies(defaultPolicy, implied, config.policy),
    `${field}.policy`,
  );

  let backend: Backend;
  try {
    const connection = await registry.connectors.byName.get(connector)!.connect(options, {
      clusterId: id,
      resolvePath: (path) => resolve(folder, path),
      readDocument: (path) => readDocument(resolve(folder, path)),
    });
    backend = new Backend(connection, options);
  } catch (error) {
    throw badInput(`${field}.options`, scrub(messageOf(error), options));
  }

  const maxSnapshotAgeSeconds =
    config.maxSnapshotAgeSeconds ?? (backend.pushed ? undefined : DEFAULT_MAX_SNAPSHOT_AGE_SECONDS);
  if (!backend.pushed && pollSeconds >= maxSnapshotAgeSeconds!) {
    await backend.close().catch(() => {});
    const problem = `must be below maxSnapshotAgeSeconds (${maxSnapshotAgeSeconds}), or the snapshot goes stale between polls`;
    throw badInput(`${field}.pollSeconds`, problem);
  }
  return { id, connector, labels, policy, pollSeconds, maxSnapshotAgeSeconds, backend, webhook };
}

/** Reads the configuration, loads the plugins and checks every option. Throws on the first fault. */
export async function loadSetup(options: SetupOptions = {}): Promise<Setup> {
  const { env = process.env, extraClusters = [], withoutClusters = false } = options;
  const configPath = findConfig(options);
  const folder = configPath === undefined ? process.cwd() : dirname(configPath);
  const document = configPath === undefined ? null : await readDocument(configPath);

  const clusters: ClusterSetup[] = [];
  const close = async () => {
    await Promise.all(clusters.map(({ backend }) => backend.close()));
  };

  return inFile(configPath ?? 'The configuration', async () => {
    const written = parseInput(z.record(z.string(), z.unknown()), document ?? {});
    const wanted = withoutClusters ? { ...written, clusters: [] } : written;
    const expanded = expandEnvironment(wanted, env);
    typeVariables(configSchema, expanded, wanted);
    const config = parseInput(configSchema, expanded);

    const pluginSources = { specifiers: config.plugins, folder, containment: config.containment };
    const registry = await loadRegistry(pluginSources);
    typeSettings(registry, config, wanted);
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
        ),
      );
    }

    return {
      configPath,
      registry,
      pluginSources,
      defaultPolicy,
      clusters,
      close: () => close().finally(() => registry.close()),
    };
  }).catch(async (error: unknown) => {
    // The fault in the configuration is the one to report.
    await close().catch(() => {});
    throw error;
  });
}
