// What stands in for a server when a command decides on a file.
import {
  ClusterState,
  withDeclaredSettings,
  SnapshotIndex,
  type Plugins,
  type Policy,
  type Context,
} from '@berth/engine';
import { loadSetup, readInventoryFile, type Registry, type Setup } from '@berth/host';
import type { Snapshot } from '@berth/sdk';
import type { ConfigFlags } from '../flags/shared.js';
import { printNote } from '../output.js';
import type { Origin } from './origin.js';

export function loadOfflineSetup({ config }: ConfigFlags): Promise<Setup> {
  return loadSetup({ configPath: config, withoutClusters: true });
}

/** A file from a backend's own tools also says what makes its nodes full, unless the policy does. */
export async function readCluster(
  path: string,
  registry: Registry,
  policy: Policy,
): Promise<{ snapshot: Snapshot; policy: Policy }> {
  const { snapshot, warnings, fitBy } = await readInventoryFile(path, registry);
  for (const warning of warnings) printNote(`warning: ${warning}`);
  return { snapshot, policy: { ...policy, fit: { by: policy.fit.by ?? fitBy } } };
}

/** The file as a cluster on which nothing is reserved or moving. */
export async function readContext(
  path: string,
  registry: Registry,
  usual: Policy,
  tenant: string | null = null,
): Promise<Context> {
  const { snapshot, policy } = await readCluster(path, registry, usual);
  const now = Date.now();
  return withDeclaredSettings({
    state: new ClusterState(new SnapshotIndex(snapshot), now),
    policy,
    now,
    tenant,
  });
}

export function unstoredOrigin({ strategy: { name, version, options } }: Plugins): Origin {
  return { id: null, clusterId: null, strategy: name, strategyVersion: version, options };
}
