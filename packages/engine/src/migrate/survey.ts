// Sorts the workloads of the ready nodes into those free to move and those that break a rule.
import type { Context } from '../context.js';
import { groupKey } from '../state/groups.js';
import type { Members } from './board.js';
import { migrantAt } from './migrant.js';
import {
  hardObstacle,
  movingObstacle,
  partyObstacle,
  restingObstacle,
  type Obstacle,
} from './mobility.js';
import { findPartners } from './partners.js';
import { Party } from './party.js';
import type { Plan } from './plan.js';

export interface Breach {
  readonly members: Members;
  /** What keeps them from mending it by moving. */
  readonly obstacle: Obstacle | undefined;
}

function hasRules({ state }: Context, position: number): boolean {
  const { affinity, nodeAffinity, nodeSelector } = state.snapshot.workloads[position]!;
  for (const _ in nodeSelector) return true;
  return affinity.length > 0 || nodeAffinity.length > 0 || state.topUpOf(position) !== undefined;
}

/** A member in flight counts on two nodes, so its groups cannot be judged until it has landed. */
function rulesInFlux(context: Context) {
  const { state } = context;
  const groups = new Set(
    [...state.ledger.moves.values()]
      .flatMap(({ cargo }) => cargo)
      .flatMap(({ tenant, affinity }) => affinity.map(({ group }) => groupKey(tenant, group))),
  );
  return (position: number) =>
    groups.size === 0 || !hasRules(context, position)
      ? []
      : migrantAt(state, position).charges.flatMap(({ tenant, affinity }) =>
          affinity.filter(({ group }) => groups.has(groupKey(tenant, group))),
        );
}

export function survey(context: Context, plan: Plan): { movable: Members[]; broken: Breach[] } {
  const { snapshot, index, ready } = context.state;
  const inFlux = rulesInFlux(context);
  const groupObstacle = (position: number): Obstacle | undefined => {
    const rule = inFlux(position).find(({ mode }) => mode === 'together');
    return rule && { code: 'GROUP_MOVING', problem: `waits for a move in "${rule.group}" to end` };
  };
  const obstacleTo = (position: number) =>
    hardObstacle(context, position) ??
    movingObstacle(context, position) ??
    restingObstacle(context, position) ??
    groupObstacle(position);
  const isRunning = (position: number) => snapshot.workloads[position]!.state === 'running';
  const isSettled = (position: number) =>
    !movingObstacle(context, position) && inFlux(position).length === 0;

  const positions: number[] = [];
  snapshot.workloads.forEach(({ state, system }, position) => {
    if (ready[index.nodeOf[position]!] === 1 && state !== 'finished' && !system)
      positions.push(position);
  });

  // A preference for company gives way to a strict rule, so only strict partners count here.
  const ruled = positions.filter((position) => hasRules(context, position));
  const strictPartners = findPartners(context.state, { soft: false }, ruled);
  const broken = ruled.flatMap((position): Breach[] => {
    const members = strictPartners.get(position) ?? [position];
    const breaks =
      members[0] === position &&
      members.every(isSettled) &&
      new Party(context, members).brokenRule();
    return breaks
      ? [{ members, obstacle: partyObstacle(context, members, position, obstacleTo) }]
      : [];
  });
  const inBreach = new Set(broken.flatMap(({ members }) => members));

  const partners = findPartners(context.state, { soft: true }, ruled);
  const movable: Members[] = [];
  for (const position of positions) {
    const members = partners.get(position) ?? [position];
    if (inBreach.size > 0 && members.some((member) => inBreach.has(member))) continue;
    const obstacle = partyObstacle(context, members, position, obstacleTo);
    if (obstacle && isRunning(position)) plan.passOver(snapshot.workloads[position]!.id, obstacle);
    else if (!obstacle && members[0] === position && members.some(isRunning)) movable.push(members);
  }
  return { movable, broken };
}
