// What Berth's users say of nodes and storages, on top of what the backend does.
import { compareIds, type Labels, type Snapshot, type Taint } from '@berth/sdk';

export interface NodeSettings {
  readonly labels: Labels;
  readonly taints: readonly Taint[];
  readonly zone?: string | undefined;
}

export interface Settings {
  /** From the policy. */
  readonly declared: {
    readonly nodes: readonly (NodeSettings & { readonly id: string })[];
    readonly storages: readonly { readonly id: string; readonly labels: Labels }[];
  };
  /** Set through the API, which goes over the policy's. */
  readonly configured: readonly (NodeSettings & { readonly id: string })[];
}

export type SettingsEvent =
  | ({ readonly type: 'settings.declared' } & Settings['declared'])
  | ({ readonly type: 'node.configured'; readonly nodeId: string } & NodeSettings);

export const NO_SETTINGS: Settings = { declared: { nodes: [], storages: [] }, configured: [] };

export function evolveSettings(before: Settings, event: SettingsEvent): Settings {
  if (event.type === 'settings.declared')
    return { ...before, declared: { nodes: event.nodes, storages: event.storages } };
  const { type: _, nodeId: id, ...given } = event;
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

function layered<Subject extends NodeSettings>(
  under: Subject,
  over: NodeSettings | undefined,
): Subject {
  if (!over) return under;
  const kept = under.taints.filter(
    ({ key, effect }) => !over.taints.some((taint) => taint.key === key && taint.effect === effect),
  );
  return {
    ...under,
    labels: merged(under.labels, over.labels),
    taints: [...kept, ...over.taints],
    zone: over.zone ?? under.zone,
  };
}

/** The same snapshot when there is nothing to apply. Applying twice changes nothing more. */
export function withSettings(snapshot: Snapshot, { declared, configured }: Settings): Snapshot {
  if (declared.nodes.length + declared.storages.length + configured.length === 0) return snapshot;
  const byId = <Entry extends { id: string }>(entries: readonly Entry[]) =>
    new Map(entries.map((entry) => [entry.id, entry]));
  const [fromPolicy, fromApi, ofStorages] = [
    byId(declared.nodes),
    byId(configured),
    byId(declared.storages),
  ];
  return {
    ...snapshot,
    nodes: snapshot.nodes.map((node) =>
      layered(layered(node, fromPolicy.get(node.id)), fromApi.get(node.id)),
    ),
    storages: snapshot.storages.map((storage) => ({
      ...storage,
      labels: merged(storage.labels, ofStorages.get(storage.id)?.labels ?? {}),
    })),
  };
}
