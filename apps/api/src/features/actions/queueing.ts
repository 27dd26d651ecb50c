import {
  cancelAction,
  cordon,
  evacuateInputSchema,
  latecomersTo,
  queueMoves,
  queueOrders,
  queueRemovals,
  scaleOutInputSchema,
} from '@berth/engine';
import type { Registry } from '@berth/host';
import { parseInput } from '@berth/sdk';
import type { PlanDecision } from '../../store/decision-record.js';
import { SCHEDULE_ACTOR } from '../../store/log.js';
import type { ClusterTransaction } from '../../store/writer/cluster-transaction.js';
import type { Cluster } from '../clusters/cluster-directory.js';
import { selectionOf } from '../planner/kinds.js';

const executorFor = (actor: object | undefined) => (actor ? 'berth' : 'client');

/** Verifies a plan again, and gives the events that charge what still holds and cancel the rest. */
export async function queueingEvents(
  registry: Registry,
  { backend, policy }: Cluster,
  transaction: ClusterTransaction,
  actor: string,
  decision: PlanDecision,
) {
  const context = transaction.context();
  const { id: decisionId, request, actionIds } = decision;
  const common = { decisionId, actionIds, automatic: actor === SCHEDULE_ACTOR };

  if (decision.kind === 'SCALE_IN') {
    const strategy = selectionOf(decision, decision.policy);
    const plan = {
      ...common,
      executor: executorFor(backend?.drainer),
      strategy,
      answer: decision.answer,
    } as const;
    return queueRemovals(context, registry.pluginsFor('scaleIn', policy, strategy), plan);
  }
  if (decision.kind === 'SCALE_OUT') {
    const question = parseInput(scaleOutInputSchema, request);
    const plan = {
      ...common,
      executor: executorFor(backend?.scaler),
      question,
      orders: decision.answer.orders,
    } as const;
    return queueOrders(context, registry.filteringFor(policy), plan);
  }

  const emptied =
    decision.kind === 'EVACUATE' ? parseInput(evacuateInputSchema, request).nodeIds : [];
  for (const nodeId of emptied) {
    const open =
      context.state.index.nodePosition(nodeId) !== undefined &&
      !context.state.ledger.cordons.has(nodeId);
    if (open)
      transaction.record(actor, cordon(context, nodeId, `evacuated by decision ${decisionId}`));
  }
  // A workload that arrived after planning would stay behind, and an operator who saw every move succeed would shut its node down.
  const late = latecomersTo(context, emptied, decision.answer);
  if (late) return actionIds.map((id) => cancelAction(context, id, `The plan is stale: ${late}`));
  const moves = decision.answer.migrations.map((migration, position) => ({
    // A rebalance that 0.1.0 stored names no purpose, and is held to the limits all the same.
    ...(decision.kind === 'REBALANCE' && { purpose: 'balance' as const }),
    ...migration,
    id: actionIds[position]!,
  }));
  return queueMoves(context, registry.filteringFor(policy), { ...common, moves });
}
