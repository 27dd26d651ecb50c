import { hasStatus, orOnStatus } from '@berth/connector-kit';
import { compareIds, messageOf, z } from '@berth/sdk';
import type { ApiClient } from '../api/client.js';
import { flag, optionalText, text } from '../api/fields.js';
import type { Resources } from '../api/resources.js';
import { isManaged } from './states.js';

const READ_LIMIT_MS = 5000;

const commaList = z
  .string()
  .default('')
  .transform((list) => list.split(/[,;\s]+/).filter(Boolean));

/** From `a:2,b:1,c`. Higher wins. */
const priorities = commaList.transform(
  (entries) =>
    new Map(
      entries.map((entry) => entry.split(':')).map(([node, rank]) => [node!, Number(rank) || 0]),
    ),
);

const resource = z.object({
  sid: text,
  state: optionalText,
  group: optionalText,
  failback: flag.default(true),
  'auto-rebalance': flag.default(true),
});

const rule = z.object({
  rule: text,
  type: text,
  resources: commaList,
  nodes: priorities,
  affinity: optionalText,
  strict: flag.default(false),
  disable: flag.default(false),
  errors: z.unknown().optional(),
});

const group = z.object({
  group: text,
  nodes: priorities,
  restricted: flag.default(false),
  nofailback: flag.default(false),
});

const clusterOptions = z.object({
  crs: z
    .object({
      ha: optionalText,
      'ha-auto-rebalance': flag.default(false),
      'ha-rebalance-on-start': flag.default(false),
    })
    .optional(),
});

export type HaResource = z.output<typeof resource>;
export type HaRule = z.output<typeof rule>;
export type HaGroup = z.output<typeof group>;

export type HaConfig = Awaited<ReturnType<typeof readHaConfig>>;
export type HaReading = HaConfig | { readonly unreadable: string };

export function hasHaGuests({ guests }: Resources): boolean {
  return guests.some(isManaged);
}

function isInForce({ disable, errors }: HaRule): boolean {
  return !disable && Object.keys(errors ?? {}).length === 0;
}

/** Those in force, by name. */
async function readRules(client: ApiClient): Promise<HaRule[]> {
  // Version 8 has no rules.
  const rules = await client.get('/cluster/ha/rules', z.array(rule)).catch(orOnStatus(501, []));
  return rules.filter(isInForce).sort((a, b) => compareIds(a.rule, b.rule));
}

async function readGroups(client: ApiClient): Promise<HaGroup[]> {
  try {
    return await client.get('/cluster/ha/groups', z.array(group));
  } catch (error) {
    if (hasStatus(error, 500) && error.reason.includes('migrated to rules')) return [];
    throw error;
  }
}

async function readHaConfig(client: ApiClient) {
  const [resources, rules, { crs }] = await Promise.all([
    client.get('/cluster/ha/resources', z.array(resource)),
    readRules(client),
    client.get('/cluster/options', clusterOptions),
  ]);
  const groups = resources.some((each) => each.group) ? await readGroups(client) : [];
  const weighsLoad = crs?.ha === 'static' || crs?.ha === 'dynamic';
  return {
    resources,
    rules,
    groups,
    autoRebalances: weighsLoad && crs['ha-auto-rebalance'],
    /** HA picks a node afresh whenever it starts a guest. */
    rebalancesOnStart: crs?.['ha-rebalance-on-start'] ?? false,
  };
}

/** Placement needs none of this, so a failure here must not fail a poll. */
export function tryHaConfig(client: ApiClient): Promise<HaReading> {
  return client.within(READ_LIMIT_MS, (limited) =>
    readHaConfig(limited).catch((error: unknown) => {
      client.signal.throwIfAborted();
      return { unreadable: limited.signal.aborted ? 'no answer in time' : messageOf(error) };
    }),
  );
}
