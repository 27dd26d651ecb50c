import { resolve } from 'node:path';
import { policySchema, type Policy } from '@berth/engine';
import { badInput, messageOf, parseInput, QUESTIONS, Secret, type Labels } from '@berth/sdk';
import { Backend } from './backend.js';
import type { ClusterConfig } from './config.js';
import { readDocument } from './documents.js';
import type { Registry } from './registry.js';
import { scrub } from './scrub.js';
import { DEFAULT_WEBHOOK, type Webhook } from './webhook-config.js';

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

export function checkPolicy(registry: Registry, written: unknown, field: string): Policy {
  const policy = parseInput(policySchema, written, field);
  for (const question of QUESTIONS)
    registry.pluginsFor(question, policy, undefined, field).fallback?.();

  const { name } = registry.pluginsFor('migrate', policy).strategy;
  const { threshold, schedule } = policy.rebalance;
  if (
    Math.max(threshold, schedule.threshold) > 1 &&
    !registry.strategies.byName.get(name)!.objective
  ) {
    const problem = `must be at most 1, since ${name} goes by the imbalance, which runs from 0 to 1`;
    throw badInput(`${field}.rebalance.${threshold > 1 ? '' : 'schedule.'}threshold`, problem);
  }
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

export async function setUpCluster(
  registry: Registry,
  config: ClusterConfig,
  defaultPolicy: Written,
  field: string,
  folder: string,
  /** What its settings took from files. It is scrubbed even where the connector expects no secret. */
  fileSecrets: readonly string[],
): Promise<ClusterSetup> {
  const { id, connector, labels, pollSeconds } = config;
  const webhook = config.webhook && { ...config.webhook, name: DEFAULT_WEBHOOK };
  const selection = { name: connector, options: config.options };
  const { connectors } = registry;
  const { options } = connectors.choose(selection, `${field}.connector`, `${field}.options`);
  const chosen = connectors.byName.get(connector)!;

  const merged = mergePolicies(defaultPolicy, chosen.policy?.(options) ?? {}, config.policy);
  const policy = checkPolicy(registry, merged, `${field}.policy`);

  const secrets = [options, fileSecrets.map((value) => new Secret(value))];
  let backend: Backend;
  try {
    const connection = await chosen.connect(options, {
      clusterId: id,
      resolvePath: (path) => resolve(folder, path),
      readDocument: (path) => readDocument(resolve(folder, path)),
    });
    backend = new Backend(connection, secrets);
  } catch (error) {
    throw badInput(`${field}.options`, scrub(messageOf(error), secrets));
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
