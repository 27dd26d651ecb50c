// What an operator should know once a change of rules has been recorded.
import { isCleared, type ClearRules, type SetRules } from '../actions/workload-rules.js';
import { membershipsAt } from '../constraints/demand.js';
import { hardObstacle } from '../constraints/mobility.js';
import { describeBreach } from '../questions/rebalance/survey.js';
import type { Context } from '../state/context.js';
import { tenantOf } from '../state/groups.js';
import { listed, sentences } from '../text/format.js';
import { rulesAt } from './rules.js';

const namesOf = ({ state }: Context, positions: readonly number[]) =>
  listed(positions.map((position) => state.index.workloadName(position)));

function breaches(context: Context, positions: readonly number[]): string[] {
  const broken = positions.filter((position) => describeBreach(context, [position]));
  if (broken.length === 0) return [];
  const held = broken.find((position) => hardObstacle(context, position));
  return [
    sentences(
      `A strict rule of ${namesOf(context, broken)} is broken now: ${describeBreach(context, [broken[0]!])}.`,
      'A rebalance mends what it can.',
      held !== undefined &&
        `It cannot move ${namesOf(context, [held])}, which ${hardObstacle(context, held)!.problem}.`,
    ),
  ];
}

/** A mistyped group, or that of another tenant, would otherwise do nothing unnoticed. */
function loneMembers(context: Context, [position]: readonly number[], { affinity }: SetRules) {
  const { state } = context;
  const lone = membershipsAt(state, position!).filter(
    (one) =>
      affinity.some(({ group }) => group === one.rule.group) &&
      one.rule.tenant !== undefined &&
      state.load.groups.of(one)?.members.total === 1,
  );
  return lone.map((one) => {
    const [tenant, { group }] = [tenantOf(one), one.rule];
    const whose = tenant === null ? 'no tenant' : `the tenant ${tenant}`;
    return `${namesOf(context, [position!])} is the only member of "${group}", so the rule does nothing until another joins. The group belongs to ${whose}, and each tenant has its own.`;
  });
}

function movesUnderWay(context: Context, positions: readonly number[]): string[] {
  const { index, ledger } = context.state;
  return [...ledger.moves.values()]
    .filter(({ workloadId }) => positions.includes(index.workloadPosition(workloadId)!))
    .filter(({ status, withdrawn }) => status === 'RUNNING' && withdrawn !== undefined)
    .map(
      ({ workloadId, toNodeId, disk }) =>
        `The move of ${index.workloadNameOf(workloadId)} to ${disk?.toStorageId ?? index.nodeNameOf(toNodeId)} goes on if the backend has begun it.`,
    );
}

export function warningsOnSet(context: Context, positions: readonly number[], input: SetRules) {
  return [
    ...breaches(context, positions),
    ...loneMembers(context, positions, input),
    ...movesUnderWay(context, positions),
  ];
}

export function warningsOnClear(context: Context, positions: readonly number[], input: ClearRules) {
  const keeping = positions.filter((position) =>
    rulesAt(context.state, position, null).some(
      ({ kind, group }) =>
        kind !== 'TOLERATION' && kind !== 'EXCLUDED_NODES' && isCleared(input, kind, group),
    ),
  );
  if (keeping.length === 0) return [];
  return [
    `Rules that come from the backend or from a placement stay on ${namesOf(context, keeping)}.`,
  ];
}
