// Sorts the workloads of the ready nodes into those free to move and those that break a rule.
import { gatheringChecks, strictAffinity } from '../../constraints/affinity.js';
import { violationOf, type Violation } from '../../constraints/check.js';
import { demandAt, membershipsOf, nodeOf } from '../../constraints/demand.js';
import { labels } from '../../constraints/labels.js';
import {
  hardObstacle,
  movingObstacle,
  partnerObstacle,
  restingObstacle,
} from '../../constraints/mobility.js';
import { findPartners, type Partners } from '../../packing/partners.js';
import type { Context } from '../../state/context.js';
import { groupOf } from '../../state/groups.js';
import { isEmpty } from '../../state/charge.js';
import type { MovePlan } from '../moves/move-plan.js';

export interface Breach {
  readonly partners: Partners;
  /** What keeps them from mending it by moving. */
  readonly obstacle: Violation | undefined;
}

/** The first strict rule that partners break where they are. A taint only keeps newcomers out. */
export function describeBreach(context: Context, partners: Partners): string | undefined {
  const demand = demandAt(context.state, partners);
  const node = nodeOf(context.state, demand)!;
  const broken = violationOf(
    [labels, strictAffinity, gatheringChecks].flatMap((rule) => rule(context, demand)),
    node,
  );
  return broken && `${context.state.index.nodeName(node)} ${broken.problem}`;
}

export function hasRules({ state }: Context, position: number): boolean {
  const { affinity, allowedNodeIds, nodeAffinity, nodeSelector } =
    state.snapshot.workloads[position]!;
  if (allowedNodeIds || !isEmpty(nodeSelector)) return true;
  return affinity.length > 0 || nodeAffinity.length > 0 || state.topUpOf(position) !== undefined;
}

/** A member in flight counts on two nodes, so its groups cannot be judged until it has landed. */
function rulesInFlux(context: Context) {
  const { state } = context;
  const groups = new Set(
    membershipsOf([...state.ledger.moves.keys()].flatMap((id) => state.chargesOf(id))).map(groupOf),
  );
  return (position: number) =>
    groups.size === 0 || !hasRules(context, position)
      ? []
      : demandAt(state, [position])
          .memberships.filter((one) => groups.has(groupOf(one)))
          .map(({ rule }) => rule);
}

/** The positions of the workloads that a rule could be about, on the nodes that count. */
export function positionsOn(
  { snapshot, index }: Context['state'],
  counts: (node: number) => boolean,
): number[] {
  const positions: number[] = [];
  snapshot.workloads.forEach((workload, position) => {
    if (counts(index.nodeOf[position]!) && workload.state !== 'finished' && !workload.system)
      positions.push(position);
  });
  return positions;
}

/** Tells whether neither a workload nor any member of its groups is on the move. */
export function settledIn(context: Context) {
  const inFlux = rulesInFlux(context);
  return (position: number) => !movingObstacle(context, position) && inFlux(position).length === 0;
}

export interface Survey {
  readonly movable: readonly Partners[];
  readonly broken: readonly Breach[];
  /** Those with rules that break no strict one. */
  readonly ruled: readonly Partners[];
  obstacleTo(this: void, partners: Partners): Violation | undefined;
}

export function survey({ context, passedOver }: MovePlan): Survey {
  const { state } = context;
  const { snapshot } = state;
  const inFlux = rulesInFlux(context);
  const groupObstacle = (position: number): Violation | undefined => {
    if (state.ledger.moves.size === 0) return undefined;
    const rule = inFlux(position).find(({ mode }) => mode === 'together');
    return rule && { code: 'GROUP_MOVING', problem: `waits for a move in "${rule.group}" to end` };
  };
  const obstacleTo = (position: number) =>
    hardObstacle(context, position) ??
    movingObstacle(context, position) ??
    restingObstacle(context, position) ??
    groupObstacle(position);
  const isRunning = (position: number) => snapshot.workloads[position]!.state === 'running';

  const positions = positionsOn(state, (node) => state.ready[node] === 1);
  const ruled = positions.filter((position) => hasRules(context, position));
  const isSettled = settledIn(context);
  // A preference to stay together gives way to a strict rule, so only strict partners count here.
  const broken = findPartners(state, ruled)
    .filter((partners) => partners.every(isSettled) && describeBreach(context, partners))
    .map((partners) => ({
      partners,
      obstacle: partnerObstacle(context, partners, partners[0]!, obstacleTo),
    }));
  const inBreach = new Set(broken.flatMap(({ partners }) => partners));

  const sets = findPartners(state, ruled, { soft: true });
  const partnersOf = new Map(sets.flatMap((set) => set.map((position) => [position, set])));
  const movable: Partners[] = [];
  for (const position of positions) {
    const partners = (sets.length > 0 && partnersOf.get(position)) || [position];
    if (inBreach.size > 0 && partners.some((member) => inBreach.has(member))) continue;
    const obstacle = partnerObstacle(context, partners, position, obstacleTo);
    if (obstacle && isRunning(position)) passedOver.add(snapshot.workloads[position]!.id, obstacle);
    else if (!obstacle && partners[0] === position && partners.some(isRunning))
      movable.push(partners);
  }
  return {
    movable,
    broken,
    ruled: sets.filter((partners) => !partners.some((member) => inBreach.has(member))),
    obstacleTo: (partners) => partnerObstacle(context, partners, partners[0]!, obstacleTo),
  };
}
