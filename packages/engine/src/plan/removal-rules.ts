// The rules that keep a node, whatever the strategy thinks of it.
import { compareIds, type Labels } from '@berth/sdk';
import { rule, type Check } from '../constraints/check.js';
import { selectorChecks } from '../constraints/labels.js';
import { isLeaving } from '../ledger/removal.js';
import type { Context } from '../state/context.js';
import { isUnsized } from '../state/charge.js';
import { isLive } from '../state/snapshot-index.js';
import { uncheckedCheck, workloadChecks } from './removal-workloads.js';

export function selectionChecks({ state }: Context, selector: Labels, poolId?: string): Check[] {
  const { nodes } = state.snapshot;
  return [
    ...selectorChecks(nodes, selector),
    rule(
      'OTHER_POOL',
      (node) =>
        poolId !== undefined && nodes[node]!.poolId !== poolId && `is not in pool ${poolId}`,
    ),
  ];
}

/** A hypervisor restarts nothing by itself, so there the plan moves each workload before the node goes. */
export function arrivalOf({ policy }: Context, requireFit: boolean) {
  return policy.fit.by === 'use' && requireFit ? 'migration' : 'restart';
}

/** What is on the node or on its way there. These hold until the moment that it is drained. */
export function occupancyChecks(context: Context, requireFit: boolean): Check[] {
  const { state, now } = context;
  const { snapshot, index, ledger } = state;
  const byNode = (pairs: Iterable<readonly [string, string]>) => {
    const found = new Map([...pairs].sort(([, a], [, b]) => compareIds(b, a)));
    return (node: number) => found.get(index.nodeId(node));
  };
  const reserved = byNode(
    [...ledger.reservations.values()].map((reservation) => [
      snapshot.workloads[state.seenAs(reservation) ?? -1]?.nodeId ?? reservation.nodeId,
      reservation.workload.name,
    ]),
  );
  const moving = byNode(
    [...ledger.moves.values()].flatMap(
      ({ fromNodeId, toNodeId, workloadId }) =>
        [
          [fromNodeId, workloadId],
          [toNodeId, workloadId],
        ] as const,
    ),
  );
  const receiving = byNode(
    [...ledger.removals.values()]
      .filter(isLeaving)
      .flatMap(({ id, nodeId }) =>
        state
          .chargesOf(id)
          .flatMap(({ node }) =>
            node === undefined ? [] : [[index.nodeId(node), nodeId] as const],
          ),
      ),
  );
  const bought = byNode(
    [...ledger.orders.values()]
      .filter(({ source, reportBy }) => source !== 'manual' && now < reportBy!)
      .flatMap(({ nodeIds, decisionId }) => nodeIds.map((nodeId) => [nodeId, decisionId] as const)),
  );

  return [
    rule('PROTECTED', (node) => {
      const { protected: isProtected, statusReason } = snapshot.nodes[node]!;
      return isProtected && `is protected${statusReason === undefined ? '' : ` (${statusReason})`}`;
    }),
    rule('UNKNOWN_FIGURES', (node) => {
      if (Number.isNaN(index.cpuCores[node]! + index.memoryMiB[node]!))
        return 'does not report its CPU and memory';
      if (!index.withUnsized.has(node)) return false;
      const workloads = index.workloadsOn[node]!.map((position) => snapshot.workloads[position]!);
      return `has ${workloads.find((one) => isLive(one) && isUnsized(one))!.id}, whose size is unknown`;
    }),
    ...workloadChecks(context, arrivalOf(context, requireFit)),
    ...(requireFit ? [uncheckedCheck(context)] : []),
    rule('RESERVED', (node) => reserved(node) && `holds a reservation for ${reserved(node)}`),
    rule('MIGRATING', (node) => moving(node) && `has a part in the migration of ${moving(node)}`),
    rule(
      'RECEIVING',
      (node) =>
        receiving(node) && `holds room for the work of ${receiving(node)}, which is being removed`,
    ),
    rule(
      'JUST_BOUGHT',
      (node) => bought(node) && `was bought by decision ${bought(node)} for work that still waits`,
    ),
  ];
}

function statusChecks({ state, policy }: Context): Check[] {
  const kept = [
    'offline',
    'joining',
    'draining',
    ...(policy.scaleIn.includeCordoned ? [] : ['cordoned']),
  ];
  const restoring = new Set(
    [...state.ledger.removals.values()].filter(({ stage }) => stage).map(({ nodeId }) => nodeId),
  );
  return [
    ...kept.map((unwanted) =>
      rule(`NODE_${unwanted.toUpperCase()}`, (node) => {
        const { status, reason } = state.statusOf(node);
        return status === unwanted && `is ${status}${reason === null ? '' : ` (${reason})`}`;
      }),
    ),
    rule(
      'RESTORING',
      (node) =>
        restoring.has(state.index.nodeId(node)) && 'is being put back after an earlier removal',
    ),
  ];
}

function poolChecks({ state, policy, now }: Context, among: Iterable<number>): Check[] {
  const { nodes } = state.snapshot;
  const unsettled = new Map<string | undefined, number>();
  for (const node of among) {
    const { status, poolId } = nodes[node]!;
    const blocks =
      (policy.scaleIn.waitFor as readonly string[]).includes(status) && !state.isLeaving(node);
    if (blocks && !unsettled.has(poolId)) unsettled.set(poolId, node);
  }
  return [
    rule('POOL_COOLDOWN', (node) => {
      const { poolId } = nodes[node]!;
      const cooldown = poolId !== undefined && state.ledger.poolCooldown({ poolId }, now);
      return (
        cooldown &&
        `is in pool ${poolId}, which is cooling down for ${Math.ceil((cooldown.until - now) / 1000)} s more`
      );
    }),
    rule('POOL_UNSETTLED', (node) => {
      const other = nodes[unsettled.get(nodes[node]!.poolId) ?? -1];
      return other && `shares its pool with ${other.id}, which is ${other.status}`;
    }),
  ];
}

/** All but the pools' minimums. `selected` are the nodes that the request is about. */
export function candidateChecks(
  context: Context,
  selected: Iterable<number>,
  requireFit: boolean,
): Check[] {
  return [
    ...statusChecks(context),
    ...occupancyChecks(context, requireFit),
    ...poolChecks(context, selected),
  ];
}
