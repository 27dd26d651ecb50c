// What Berth's users say of nodes, storages, flavors and workloads, on top of what the backend does.
import { compareIds, type Labels, type Pool, type Snapshot, type Taint } from '@berth/sdk';
import {
  evolveRules,
  rulesInForce,
  withRules,
  type RulesEvent,
  type WorkloadRules,
} from './workload-rules.js';
import type { NamedNode } from '../text/names.js';

export interface NodeSettings {
  readonly labels: Labels;
  readonly taints: readonly Taint[];
  readonly zone?: string | undefined;
}

/** Only the policy can put a node in a pool. */
type Layer = NodeSettings & { readonly poolId?: string | undefined };

/** The price of a flavor, in every pool and zone unless it names one. */
interface FlavorPrice {
  readonly id: string;
  readonly poolId?: string | undefined;
  readonly zone?: string | undefined;
  readonly price: number;
}

export interface Settings {
  /** From the policy. */
  readonly declared: {
    readonly nodes: readonly (Layer & { readonly id: string })[];
    readonly storages: readonly { readonly id: string; readonly labels: Labels }[];
    /** Left out when there are none. */
    readonly flavors?: readonly FlavorPrice[];
  };
  /** Set through the API, which goes over the policy's. */
  readonly configured: readonly (NodeSettings & { readonly id: string })[];
  /** Left out until there has been one. */
  readonly workloads?: readonly WorkloadRules[];
}

export type SettingsEvent =
  | RulesEvent
  | ({ readonly type: 'settings.declared' } & Settings['declared'])
  | ({ readonly type: 'node.configured' } & NamedNode & NodeSettings);

export function isSettingsEvent({ type }: { readonly type: string }): boolean {
  return type === 'settings.declared' || type === 'node.configured' || type.startsWith('rules.');
}

export const NO_SETTINGS: Settings = { declared: { nodes: [], storages: [] }, configured: [] };

export function evolveSettings(before: Settings, event: SettingsEvent): Settings {
  if ('workloads' in event)
    return { ...before, workloads: evolveRules(before.workloads ?? [], event) };
  if (event.type === 'settings.declared') {
    const { nodes, storages, flavors } = event;
    return { ...before, declared: { nodes, storages, ...(flavors && { flavors }) } };
  }
  const { type: _, nodeId: id, nodeName: __, ...given } = event;
  const isEmpty =
    given.zone === undefined && given.taints.length + Object.keys(given.labels).length === 0;
  const others = before.configured.filter((entry) => entry.id !== id);
  return { ...before, configured: isEmpty ? others : [...others, { id, ...given }] };
}

function merged(under: Labels, over: Labels): Labels {
  return Object.fromEntries(
    Object.entries({ ...under, ...over }).sort(([a], [b]) => compareIds(a, b)),
  );
}

function layered<Subject extends NodeSettings>(under: Subject, over: Layer | undefined): Subject {
  if (!over) return under;
  const kept = under.taints.filter(
    ({ key, effect }) => !over.taints.some((taint) => taint.key === key && taint.effect === effect),
  );
  return {
    ...under,
    labels: merged(under.labels, over.labels),
    taints: [...kept, ...over.taints],
    zone: over.zone ?? under.zone,
    ...(over.poolId !== undefined && { poolId: over.poolId }),
  };
}

/** The entry that names the most wins, and a pool counts for more than a zone. */
export function priceFinder(entries: readonly FlavorPrice[] = []) {
  const prices = new Map(
    entries.map((one) => [[one.id, one.poolId, one.zone].join('\n'), one.price]),
  );
  const find = (id: string, poolId?: string, zone?: string) =>
    prices.get([id, poolId, zone].join('\n'));
  return (id: string, poolId: string | undefined, zone: string | undefined) =>
    find(id, poolId, zone) ?? find(id, poolId) ?? find(id, undefined, zone) ?? find(id);
}

function withPrices(pools: readonly Pool[], entries: readonly FlavorPrice[]): Pool[] {
  const priceOf = priceFinder(entries);
  return pools.map((pool) => ({
    ...pool,
    flavors: pool.flavors.map((flavor) => {
      const price = priceOf(flavor.id, pool.id, flavor.zone);
      return price === undefined ? flavor : { ...flavor, price };
    }),
  }));
}

function withWorkloadRules(snapshot: Snapshot, all: Settings['workloads']): Snapshot {
  if (!all?.length) return snapshot;
  const workloads = snapshot.workloads.map((one) => withRules(one, rulesInForce(all, one.id)));
  return { ...snapshot, workloads };
}

/** The same snapshot when there is nothing to apply. Applying twice changes nothing more. */
export function withSettings(snapshot: Snapshot, settings: Settings): Snapshot {
  const { declared, configured } = settings;
  const ruled = withWorkloadRules(snapshot, settings.workloads);
  const priced = declared.flavors
    ? { ...ruled, pools: withPrices(snapshot.pools, declared.flavors) }
    : ruled;
  if (declared.nodes.length + declared.storages.length + configured.length === 0) return priced;
  const byId = <Entry extends { id: string }>(entries: readonly Entry[]) =>
    new Map(entries.map((entry) => [entry.id, entry]));
  const [fromPolicy, fromApi, ofStorages] = [
    byId(declared.nodes),
    byId(configured),
    byId(declared.storages),
  ];
  return {
    ...priced,
    nodes: snapshot.nodes.map((node) =>
      layered(layered(node, fromPolicy.get(node.id)), fromApi.get(node.id)),
    ),
    storages: snapshot.storages.map((storage) => ({
      ...storage,
      labels: merged(storage.labels, ofStorages.get(storage.id)?.labels ?? {}),
    })),
  };
}
