// The rules that keep a node, whatever the strategy thinks of it.
import { compareIds, type Labels } from '@berth/sdk';
import { rule, type Check } from '../constraints/check.js';
import { selectorChecks } from '../constraints/labels.js';
import { statusChecks } from '../constraints/status.js';
import { isLeaving } from '../ledger/removal.js';
import type { Context } from '../state/context.js';
import { isUnsized } from '../state/charge.js';
import { isLive } from '../state/snapshot-index.js';
import { maintenanceUnderWay } from './downtime.js';
import { uncheckedCheck, workloadChecks } from './removal-workloads.js';
import { namesOfMove, nodeNameIn } from '../text/names.js';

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

type Hold = [nodeId: string, holder: string];

/** What is on the node or on its way there. These hold until the moment that it is drained. */
export function occupancyChecks(context: Context, requireFit: boolean): Check[] {
  const { state, now } = context;
  const { snapshot, index, ledger } = state;
  const keptBy = (code: string, holds: Hold[], describe: (what: string) => string) => {
    const found = new Map(holds.sort(([, a], [, b]) => compareIds(b, a)));
    return rule(code, (node) => {
      const what = found.get(index.nodeId(node));
      return what && describe(what);
    });
  };
  const reserved = [...ledger.reservations.values()].map((reservation): Hold => [
    snapshot.workloads[state.seenAs(reservation) ?? -1]?.nodeId ?? reservation.nodeId,
    reservation.workload.name,
  ]);
  const moving = [...ledger.moves.values()].flatMap((move) =>
    [move.fromNodeId, move.toNodeId].map((nodeId): Hold => [
      nodeId,
      `the ${move.disk ? 'disk move' : 'migration'} of ${namesOfMove(index, move).workload}`,
    ]),
  );
  const receiving = [...ledger.removals.values()]
    .filter(isLeaving)
    .flatMap((removal) =>
      state
        .chargesOf(removal.id)
        .flatMap(({ node }): Hold[] =>
          node === undefined ? [] : [[index.nodeId(node), nodeNameIn(removal)]],
        ),
    );
  const bought = [...ledger.orders.values()]
    .filter(({ source, reportBy }) => source !== 'manual' && now < reportBy!)
    .flatMap(({ nodeIds, decisionId }) => nodeIds.map((nodeId): Hold => [nodeId, decisionId]));
  return [
    rule('PROTECTED', (node) => {
      const { protected: isProtected, statusReason } = snapshot.nodes[node]!;
      return isProtected && `is protected${statusReason === undefined ? '' : ` (${statusReason})`}`;
    }),
    rule('UNKNOWN_FIGURES', (node) => {
      if (Number.isNaN(index.cpuCores[node]! + index.memoryMiB[node]!))
        return 'does not report its CPU and memory';
      if (!index.withUnsized.has(node)) return false;
      const unsized = index.shownOn(node).find((one) => isLive(one) && isUnsized(one))!;
      return `has ${index.workloadNameOf(unsized.id)}, whose size is unknown`;
    }),
    ...workloadChecks(context, arrivalOf(context, requireFit)),
    ...(requireFit ? [uncheckedCheck(context)] : []),
    keptBy('RESERVED', reserved, (name) => `holds a reservation for ${name}`),
    keptBy('MIGRATING', moving, (move) => `has a part in ${move}`),
    keptBy(
      'RECEIVING',
      receiving,
      (name) => `holds room for the work of ${name}, which is being removed`,
    ),
    keptBy('JUST_BOUGHT', bought, (id) => `was bought by decision ${id} for work that still waits`),
  ];
}

/** What keeps a node from going down now, whatever is on it. */
export function downtimeChecks(context: Context): Check[] {
  const maintenance = maintenanceUnderWay(context);
  return [
    rule(
      'MAINTENANCE',
      () => maintenance && `must stay up during the maintenance ${maintenance.decisionId}`,
    ),
    rule('MUST_STAY_UP', (node) => {
      const { mustStayUp } = context.state.snapshot.nodes[node]!;
      return mustStayUp && `must stay up: ${mustStayUp.replace(/\.$/, '')}`;
    }),
  ];
}

function availabilityChecks({ state, policy, now }: Context): Check[] {
  const waived = ['UNKNOWN_FIGURES', policy.scaleIn.includeCordoned && 'NODE_CORDONED'];
  const restoring = new Set(
    [...state.ledger.removals.values()].filter(({ stage }) => stage).map(({ nodeId }) => nodeId),
  );
  return [
    ...statusChecks(state).filter(({ code }) => !waived.includes(code)),
    rule(
      'RESTORING',
      (node) =>
        restoring.has(state.index.nodeId(node)) && 'is being put back after an earlier removal',
    ),
    rule('REMOVAL_FAILED', (node) => {
      const { until = 0 } = state.ledger.removalCooldowns.get(state.index.nodeId(node)) ?? {};
      return (
        until > now &&
        `could not be removed by a schedule, and is cooling down for ${Math.ceil((until - now) / 1000)} s more`
      );
    }),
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
      return (
        other &&
        `shares its pool with ${state.index.nodeNameOf(other.id)}, which is ${other.status}`
      );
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
    ...availabilityChecks(context),
    ...occupancyChecks(context, requireFit),
    ...downtimeChecks(context),
    ...poolChecks(context, selected),
  ];
}
