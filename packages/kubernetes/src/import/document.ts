import { sizedFlavors } from '@berth/connector-kit';
import type { FitBy, ListedFlavor, NodeInput, Reading, WorkloadInput } from '@berth/sdk';
import { qualifiedName } from '../api/objects.js';
import { shorten } from '../mapping/names.js';
import { stateOf } from '../state.js';
import {
  caveatOf,
  dependsOnOtherNodes,
  missingDaemonSets,
  missingNodes,
  requireAllPods,
  warningsAbout,
} from './gaps.js';
import { isVirtual, membershipOf } from './membership.js';
import { isFromKubectl, objectsIn } from './objects.js';
import { poolsOf } from './pools.js';

const VIRTUAL = { status: 'cordoned', statusReason: 'a virtual node', protected: true } as const;
const UNSEEN = 'where it may go depends on nodes that the file does not have';

/** Reads what `kubectl get` prints, by the mapping of a live cluster. Undefined for any other document. */
export function importKubectl(
  document: unknown,
  listed: readonly ListedFlavor[] = [],
): (Reading & { readonly fitBy: FitBy; readonly caveat?: string }) | undefined {
  if (!isFromKubectl(document)) return undefined;
  const saved = objectsIn(document);
  requireAllPods(saved);
  const [rebuilt, absentNodes] = [missingDaemonSets(saved), missingNodes(saved)];

  const startup = { now: Date.now(), startupTaints: [], statusTaints: [] };
  const members = saved.nodes.flatMap((node) => {
    const membership = membershipOf(node);
    return membership ? { ...membership, node } : [];
  });
  const byName = new Map(members.map((member) => [member.node.metadata.name, member]));
  const state = stateOf({ ...saved, daemonSets: [...saved.daemonSets, ...rebuilt] }, startup);
  const { inventory, warnings = [] } = state.inventory({
    pools: poolsOf(members, sizedFlavors(listed), startup),
    memberOf: ({ name }) => byName.get(name),
    drains: true,
  });

  const virtual = new Set(saved.nodes.filter(isVirtual).map(({ metadata }) => metadata.name));
  const unsure = new Set(
    saved.pods
      .filter((pod) => absentNodes.length > 0 && dependsOnOtherNodes(pod))
      .map(({ metadata }) => shorten(qualifiedName(metadata))),
  );
  const nodeOf = (node: NodeInput) => (virtual.has(node.id) ? { ...node, ...VIRTUAL } : node);
  const workloadOf = (one: WorkloadInput) =>
    unsure.has(one.id) && !one.system ? { ...one, lock: one.lock ?? UNSEEN } : one;
  return {
    inventory: {
      ...inventory,
      nodes: inventory.nodes?.map(nodeOf),
      workloads: inventory.workloads?.map(workloadOf),
    },
    warnings: [...warningsAbout(saved, rebuilt, absentNodes), ...warnings],
    fitBy: 'requests',
    caveat: caveatOf(saved),
  };
}
