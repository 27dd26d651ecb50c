import type { Labels, PoolInput, Reading } from '@berth/sdk';
import type { DaemonSetObject, NodeObject, PodObject } from './api/objects.js';
import { AttachLimits } from './mapping/attach-limits.js';
import { withoutBudgets, type Budgets } from './mapping/budgets.js';
import type { Storage } from './mapping/claims.js';
import { daemonsOf } from './mapping/daemons.js';
import { correctPools, undeclaredDiskWarnings } from './mapping/flavors.js';
import type { FlavorLayout } from './mapping/future-node.js';
import { REMOVAL } from './mapping/names.js';
import { mapNodes, type Membership } from './mapping/nodes.js';
import { mapPods, systemPodsOf } from './mapping/pods.js';
import type { Startup } from './mapping/startup.js';
import { withoutVolumes } from './mapping/volumes.js';

/** What a connector needs to tell which pool a node is in. */
export interface KubernetesNode {
  readonly name: string;
  readonly labels: Labels;
  readonly annotations: Labels;
  readonly providerID?: string;
  /** `type` is `InternalIP`, `ExternalIP`, `Hostname` and so on. */
  readonly addresses: readonly { readonly type: string; readonly address: string }[];
}

export interface PoolLayout {
  /**
   * Each flavor gives a fresh node's estimated allocatable, before DaemonSets, with 0 for a size
   * that is unknown. `extra` is in base units, such as bytes. Where neither the pool nor the flavor
   * has `taints`, not even an empty list, they are those that the flavor's live nodes share.
   */
  readonly pools: readonly (Omit<PoolInput, 'flavors'> & {
    readonly flavors?: readonly FlavorLayout[];
  })[];
  readonly memberOf: (node: KubernetesNode) => Membership | undefined;
  /** Berth drains the nodes itself, and waits for a disruption budget between evictions. */
  readonly drains?: boolean;
  /** Why the node's machine could not be deleted. It is then `protected`. */
  readonly keeps?: (node: KubernetesNode) => string | undefined;
}

export interface KubernetesState {
  readonly nodes: readonly KubernetesNode[];
  /** The whole inventory, with each flavor's sizes corrected to what pods can use. */
  inventory(layout: PoolLayout): Reading;
}

export interface ClusterObjects extends Storage {
  readonly nodes: readonly NodeObject[];
  readonly pods: readonly PodObject[];
  readonly daemonSets: readonly DaemonSetObject[];
  readonly budgets: Budgets;
}

export const summaryOf = ({ metadata, spec, status }: NodeObject): KubernetesNode => ({
  name: metadata.name,
  labels: metadata.labels ?? {},
  annotations: metadata.annotations ?? {},
  providerID: spec?.providerID,
  addresses: status?.addresses ?? [],
});

const isCordonedByBerth = ({ metadata, spec }: NodeObject) =>
  spec?.unschedulable === true && metadata.annotations?.[REMOVAL] !== undefined;

export function stateOf(objects: ClusterObjects, startup: Startup): KubernetesState {
  const summaries = objects.nodes.map(summaryOf);
  return {
    nodes: summaries,
    inventory({ pools, memberOf, drains, keeps }) {
      const members = objects.nodes.map((node, i) => ({
        node,
        member: memberOf(summaries[i]!),
        kept: keeps?.(summaries[i]!),
      }));
      const { budgets, volumes } = objects;
      const { nodes, samples } = mapNodes(
        members,
        pools,
        systemPodsOf(objects.pods),
        volumes,
        startup,
      );
      const sites = [...nodes, ...pools.flatMap(({ flavors = [] }) => flavors)];
      // A cluster with no nodes yet is assumed to have zones.
      const hasZones = nodes.length === 0 || sites.some(({ zone }) => zone !== undefined);
      const draining = drains
        ? new Set(objects.nodes.filter(isCordonedByBerth).map(({ metadata }) => metadata.name))
        : undefined;
      const attachLimits = new AttachLimits(objects, objects.pods);
      const context = { nodes, pools, budgets, draining, now: startup.now };
      const { workloads, pending, warnings } = mapPods(objects.pods, {
        ...context,
        hasZones,
        storage: objects,
        attachLimits,
      });
      if ('unreadable' in budgets) warnings.push(withoutBudgets(budgets.unreadable));
      if ('unreadable' in volumes) warnings.push(withoutVolumes(volumes.unreadable));
      const { daemons, warnings: daemonWarnings } = daemonsOf(objects.daemonSets);
      const corrected = correctPools(pools, samples, daemons, startup, nodes);
      return {
        inventory: {
          nodes: nodes.map((node) => attachLimits.onNode(node)),
          workloads,
          pending,
          pools: attachLimits.onFlavors(corrected, nodes),
        },
        warnings: [...warnings, ...daemonWarnings, ...undeclaredDiskWarnings(corrected, pending)],
      };
    },
  };
}
