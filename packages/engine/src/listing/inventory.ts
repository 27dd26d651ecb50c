// A cluster as an inventory that reads back without its ledger.
import type { Inventory, Workload, WorkloadInput } from '@berth/sdk';
import { cooldownsInForce } from '../actions/cooldowns.js';
import { membershipsAt } from '../constraints/demand.js';
import { textOfRule } from '../ledger/workload-rules.js';
import { isEmpty } from '../state/charge.js';
import type { ClusterState } from '../state/cluster-state.js';
import type { Context } from '../state/context.js';
import { ruleFor } from '../state/groups.js';
import { memberAt } from '../state/member.js';
import { isLive } from '../state/snapshot-index.js';
import { plural } from '../text/format.js';

function union<Item>(a: readonly Item[] = [], b: readonly Item[] = []): Item[] {
  return [...new Map([...a, ...b].map((item) => [JSON.stringify(item), item])).values()];
}

/** With its owner, and with what it was placed with. */
function wholeWorkload(state: ClusterState, position: number): Workload {
  const workload = state.workloadAt(position);
  const tenant = state.ownerAt(position);
  const placed = state.topUpOf(position)?.workload;
  if (!placed && tenant === workload.tenant) return workload;
  const { extra, labels, nodeSelector, nodeAffinity, tolerations } = memberAt(state, position).spec;
  const rules = membershipsAt(state, position).map((one) => ruleFor(tenant ?? null, one));
  return {
    ...workload,
    tenant,
    labels,
    nodeSelector,
    nodeAffinity,
    tolerations,
    extra: isLive(workload) ? extra : workload.extra,
    affinity: [...new Map(rules.map((rule) => [textOfRule(rule), rule])).values()],
    spread: union(workload.spread, placed?.spread),
    hostPorts: union(workload.hostPorts, placed?.hostPorts),
  };
}

/** Most of a workload's fields are false or empty, which is what they are when left out. */
function withoutBlanks(workload: Workload): WorkloadInput {
  const written: Record<string, unknown> = {};
  for (const field in workload) {
    const value = workload[field as keyof Workload];
    const isBlank = value === false || (typeof value === 'object' && value && isEmpty(value));
    // An empty list of allowed nodes allows none.
    if (value !== undefined && (!isBlank || field === 'allowedNodeIds')) written[field] = value;
  }
  return written as WorkloadInput;
}

function whatIsLeftOut(context: Context): string[] {
  const { reservations, moves, removals, orders, maintenanceSteps } = context.state.ledger;
  const counts = [
    [reservations.size, 'reservation'],
    [moves.size + removals.size + orders.size + maintenanceSteps.size, 'open action'],
    [cooldownsInForce(context).length, 'cooldown'],
  ] as const;
  const parts = counts.flatMap(([count, noun]) => (count > 0 ? [plural(count, noun)] : []));
  if (parts.length === 0) return [];
  return [`The inventory leaves out ${parts.join(', ')}, so answers on it can differ.`];
}

/** Cordons, node settings and all of the workloads' rules are written as if the backend had given them. */
export function dumpInventory(context: Context): { document: Inventory; warnings: string[] } {
  const { state } = context;
  const { snapshot } = state;
  const document = {
    ...snapshot,
    nodes: snapshot.nodes.map((node, position) => {
      const { status, reason } = state.statusOf(position);
      return { ...node, status, statusReason: reason ?? undefined };
    }),
    // Left out, it would be worked out from the workloads' disks.
    storages: snapshot.storages.map((storage) =>
      storage.thin ? { ...storage, allocatedGiB: storage.allocatedGiB ?? null } : storage,
    ),
    workloads: snapshot.workloads.map((_, at) => withoutBlanks(wholeWorkload(state, at))),
  };
  return { document, warnings: whatIsLeftOut(context) };
}
