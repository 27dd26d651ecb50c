// Turns a verified plan into actions, and takes them back.
import { cancelAction, type Executors } from '../ledger/action.js';
import type { LedgerEvent } from '../ledger/ledger.js';
import type { MaintenanceStep } from '../ledger/maintenance.js';
import type { Move } from '../ledger/move.js';
import type { Order } from '../ledger/order.js';
import { isLeaving, type Removal } from '../ledger/removal.js';
import type { DiskMove } from '../plan/steps.js';
import type { PlanTerms, Verdict } from '../plan/verify.js';
import { removedNode } from '../plan/verify-removals.js';
import type { Selection } from '../policy/policy.js';
import { toStored } from '../state/action-charges.js';
import type { Context } from '../state/context.js';
import { beginMaintenance, cancelMaintenance, windUp } from './maintenance.js';
import { cancelMove } from './moves.js';
import { cordon } from './nodes.js';
import { cancelOrder } from './orders.js';
import { goesAlone } from './removal-turns.js';
import { cancelRemovals, coolPoolsDown } from './removals.js';
import { startAction } from './start.js';
import { namedNode, nameField } from '../text/names.js';

export interface Execution {
  readonly decisionId: string;
  /** Parallel to the plan's steps. */
  readonly actionIds: readonly string[];
  /** A schedule executes it. */
  readonly automatic: boolean;
  /** The decision that it follows from. */
  readonly parentId?: string | null;
  readonly executors: Executors;
  /** The strategy that made the plan, which a removal asks again before its drain. */
  readonly strategy: Selection;
}

/** A disk move has a migration's life, so the ledger keeps it as a move that stays on its node. */
function asMove(details: DiskMove, step: number) {
  const {
    workloadId,
    workloadName,
    nodeId,
    nodeName: _,
    rationale: __,
    after: ___,
    ...disk
  } = details;
  const name = nameField('workloadName', workloadId, workloadName ?? workloadId);
  return { step, workloadId, ...name, fromNodeId: nodeId, toNodeId: nodeId, cargo: [], disk };
}

/** Queues the steps that still hold, which charges their room, and cancels the rest. */
export function queueSteps(
  context: Context,
  terms: PlanTerms,
  verdicts: readonly Verdict[],
  execution: Execution,
): LedgerEvent[] {
  const { index, snapshot, ledger } = context.state;
  const { decisionId, actionIds, automatic, executors, strategy } = execution;
  const cordons = (terms.empties?.nodeIds ?? [])
    .filter((nodeId) => index.nodePosition(nodeId) !== undefined && !ledger.cordons.has(nodeId))
    .flatMap((nodeId) => cordon(context, nodeId, `evacuated by decision ${decisionId}`));

  const maintenanceId = ledger.maintenance?.decisionId;
  const isForMaintenance = maintenanceId !== undefined && execution.parentId === maintenanceId;
  const begins = terms.maintaining && verdicts.some((verdict) => !('reason' in verdict));
  const began = begins
    ? [...windUp(context), beginMaintenance(context, decisionId, terms.maintaining!)]
    : [];
  const consolidates = terms.removing?.consolidates;
  const holding = verdicts.flatMap((verdict) => ('kind' in verdict ? verdict.kind : []));
  const hasRivals =
    holding.filter((kind) => kind === 'NODE_REMOVAL').length > 1 ||
    [...ledger.removals.values()].some(isLeaving);
  // Removals wait for all of their plan's new nodes, and on a hypervisor for one another.
  const takesTurns =
    terms.removing &&
    (holding.includes('NODE_ORDER') ||
      (hasRivals && goesAlone(context, executors, terms.removing)));
  const removals: Removal[] = [];
  let lastStep: number | undefined;
  const events = verdicts.flatMap((verdict, at): LedgerEvent[] => {
    const id = actionIds[at]!;
    if ('reason' in verdict)
      return [cancelAction(context, id, `The plan is stale: ${verdict.reason}`)];
    const after = verdict.details.after?.map((position) => actionIds[position]!);
    const common = {
      id,
      decisionId,
      automatic,
      ...(consolidates && { consolidates }),
      status: 'QUEUED',
      endedAt: null,
      ...(after && { after }),
    } as const;
    const queued = { type: 'action.queued', actionId: id } as const;

    if (verdict.kind === 'MIGRATION') {
      const { step, workloadId, fromNodeId, toNodeId, purpose, lowers, prepares } = verdict.details;
      const move: Move = {
        ...common,
        step,
        workloadId,
        fromNodeId,
        toNodeId,
        ...nameField('workloadName', workloadId, verdict.details.workloadName),
        ...nameField('toNodeName', toNodeId, index.nodeNameOf(toNodeId)),
        ...(purpose && { purpose }),
        ...(lowers && { lowers }),
        ...(prepares && { prepares }),
        ...(verdict.details.storageMap && { storageMap: verdict.details.storageMap }),
        ...(step === lastStep && { follows: true }),
        ...(isForMaintenance && { maintenanceId }),
        cargo: verdict.member.charges.map((charge) => toStored(index, charge)),
        wasRunning: verdict.member.workload!.state === 'running',
      };
      lastStep = step;
      return [{ ...queued, move }];
    }

    if (verdict.kind === 'NODE_SERVICE' || verdict.kind === 'LEVELLING') {
      const unplanned = { ...common, planIds: [], setbacks: [] };
      const maintenanceStep: MaintenanceStep =
        verdict.kind === 'LEVELLING'
          ? { ...unplanned, kind: verdict.kind }
          : {
              ...unplanned,
              kind: verdict.kind,
              ...namedNode(index, verdict.details.nodeId),
              wasCordoned:
                snapshot.nodes[index.nodePosition(verdict.details.nodeId)!]!.status === 'cordoned',
              reboot: terms.maintaining!.reboot,
              stoppedIds: terms.maintaining!.stoppedIds.filter(
                (workloadId) => index.shownAs(workloadId)?.nodeId === verdict.details.nodeId,
              ),
            };
      return [{ ...queued, maintenanceStep }];
    }

    if (verdict.kind === 'DISK_MOVE')
      return [{ ...queued, move: { ...common, ...asMove(verdict.details, at + 1) } }];
    // These need no slot, so they start at once unless they wait for another step.
    const waits = after || (takesTurns && verdict.kind === 'NODE_REMOVAL');
    const started = waits ? [] : [startAction(context, executors, verdict.kind, id)];
    if (verdict.kind === 'NODE_REMOVAL') {
      const node = snapshot.nodes[removedNode(context, verdict.details)!]!;
      const removal: Removal = {
        ...common,
        ...namedNode(index, node.id),
        poolId: node.poolId ?? null,
        createIndex: node.createIndex,
        wasCordoned: node.status === 'cordoned',
        requireFit: terms.removing!.requireFit,
        ...(!consolidates && { strategy }),
        homes: verdict.homes,
      };
      removals.push(removal);
      return [{ ...queued, removal }, ...started];
    }
    const { poolId, flavorId, zone, count } = verdict.details;
    const { packing, otherNodeIds } = verdict;
    const { source } = terms.buyingFor!;
    const order: Order = {
      ...common,
      poolId,
      flavorId,
      zone,
      packing,
      otherNodeIds,
      source,
      ...(consolidates && { takes: verdict.details.packing }),
      expected: count,
      nodeIds: [],
    };
    return [{ ...queued, order }, ...started];
  });
  return [...began, ...cordons, ...events, ...coolPoolsDown(context, removals)];
}

/** Cancels all that can still be cancelled of some plans. */
export function cancelPlans(
  context: Context,
  decisionIds: ReadonlySet<string>,
  reason: string,
): LedgerEvent[] {
  const { moves, orders } = context.state.ledger;
  const isMeant = ({ decisionId }: Move | Order) => decisionIds.has(decisionId);
  return [
    ...[...moves.values()].filter(isMeant).flatMap((move) => cancelMove(context, move, reason)),
    ...[...decisionIds].flatMap((decisionId) => cancelRemovals(context, decisionId, reason)),
    ...[...orders.values()].filter(isMeant).flatMap((order) => cancelOrder(context, order, reason)),
    ...cancelMaintenance(context, decisionIds, reason),
  ];
}
