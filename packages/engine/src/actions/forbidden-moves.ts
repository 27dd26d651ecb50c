// Takes back the moves that new rules forbid. A dispatch would find those that are queued only at their turn.
import { strictAffinity } from '../constraints/affinity.js';
import { allOf, violationOf } from '../constraints/check.js';
import { demandAt, membershipsAt, put, type Demand } from '../constraints/demand.js';
import { labels } from '../constraints/labels.js';
import { hasEnded } from '../ledger/action.js';
import type { LedgerEvent } from '../ledger/ledger.js';
import type { Move } from '../ledger/move.js';
import { inSteps } from '../plan/verify-moves.js';
import type { Context } from '../state/context.js';
import { groupOf } from '../state/groups.js';
import { cancelMove, takeBack } from './moves.js';

const ruleChecks = allOf(labels, strictAffinity);

function objectionTo(context: Context, demand: Demand, target: number): string | undefined {
  const { index } = context.state;
  const pinned = demand.members.find(({ workload }) => workload!.pinned);
  if (pinned) return `${index.workloadName(pinned.position!)} is pinned`;
  const broken = violationOf(ruleChecks(context, demand), target);
  return broken && `${index.nodeName(target)} ${broken.problem}`;
}

function forbid(context: Context, move: Move, objection: string) {
  const cancel = move.status === 'AWAITING_CLIENT' ? takeBack : cancelMove;
  return cancel(context, move, `A new rule forbids it: ${objection}.`);
}

/** Call it once the rules of the workloads at `changed` have been recorded. */
export function cancelForbidden(context: Context, changed: readonly number[]): LedgerEvent[] {
  const { state } = context;
  const { index, ledger } = state;
  const groups = new Set(changed.flatMap((at) => membershipsAt(state, at)).map(groupOf));
  const isConcerned = ({ members, memberships }: Demand) =>
    members.some(({ position }) => changed.includes(position!)) ||
    memberships.some((one) => groups.has(groupOf(one)));
  const moves = [...ledger.moves.values()].filter(
    ({ status, disk }) => !disk && (status === 'SUCCEEDED' || !hasEnded(status)),
  );
  // Of the rules, only a pin is about disks.
  const pinnedDisks = [...ledger.moves.values()]
    .filter(
      ({ disk, status, workloadId }) =>
        disk && !hasEnded(status) && index.shownAs(workloadId)?.pinned,
    )
    .flatMap((move) => forbid(context, move, `${index.workloadNameOf(move.workloadId)} is pinned`));

  // The moves are made in their order, because an earlier one may clear the way for a later one.
  const migrations = state.peek(() => {
    for (const { id } of moves) state.lift(state.chargesOf(id));
    return inSteps(moves, ({ decisionId, step }) => `${decisionId} ${step}`).flatMap((whole) => {
      const target = index.nodePosition(whole[0]!.toNodeId);
      const step = whole.filter(({ workloadId, fromNodeId }) => {
        const position = index.unfinishedWorkload(workloadId);
        return position !== undefined && index.nodeId(state.nodeOf(position)!) === fromNodeId;
      });
      if (target === undefined || step.length === 0) return [];
      const demand = demandAt(
        state,
        step.map(({ workloadId }) => index.workloadPosition(workloadId)!),
      );
      const open = step.filter(({ status }) => !hasEnded(status));
      const objection =
        open.length > 0 && isConcerned(demand) && objectionTo(context, demand, target);
      if (!objection) {
        put(state, demand, target);
        return [];
      }
      return open.flatMap((move) => forbid(context, move, objection));
    });
  });
  return [...migrations, ...pinnedDisks];
}
