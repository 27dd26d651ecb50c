import { compareIds } from '@berth/sdk';
import { listed, plural, sentences } from '../format.js';
import { requireNode } from '../ledger/node-commands.js';
import type { Plugins } from '../runner.js';
import type { Context } from '../context.js';
import type { MigrationAnswer, Stranded } from './answer.js';
import type { Members } from './board.js';
import { hardObstacle, movingObstacle, partyObstacle } from './mobility.js';
import { findPartners } from './partners.js';
import { withPlan, type Plan } from './plan.js';

const hasNoHome = ({ code }: Stranded) => code === 'NO_HOME';

function workloadsToLeave({ state }: Context, nodes: Iterable<number>): number[] {
  const { workloads } = state.snapshot;
  return [...nodes]
    .flatMap((node) => state.index.workloadsOn[node]!)
    .filter(
      (position) => workloads[position]!.state !== 'finished' && !workloads[position]!.system,
    );
}

/** The parties on the nodes: by the memory that they need unless `bySize`, then by their size, then by id. */
function largestFirst(
  context: Context,
  plan: Plan,
  nodes: ReadonlySet<number>,
  bySize: boolean,
): Members[] {
  const { state } = context;
  const { workloads } = state.snapshot;
  const leaving = workloadsToLeave(context, nodes);
  const partners = findPartners(state, { soft: false }, leaving);
  const size = (members: Members) =>
    members.reduce((sum, member) => sum + (workloads[member]!.memoryMiB ?? 0), 0);
  const need = (members: Members) => (bySize ? 0 : plan.board.balance.memoryMiBOf(members));
  return leaving
    .filter((position) => (partners.get(position)?.[0] ?? position) === position)
    .map((position) => partners.get(position) ?? [position])
    .sort((a, b) => need(b) - need(a) || size(b) - size(a) || a[0]! - b[0]!);
}

/** What is on its way to the nodes has no place in the snapshot yet, so it cannot be planned away. */
function* arrivalsOn({ state }: Context, nodeIds: readonly string[]) {
  const leaving = new Set(nodeIds);
  const reservations = [...state.ledger.reservations.values()].sort((a, b) =>
    compareIds(a.id, b.id),
  );
  for (const reservation of reservations) {
    if (!leaving.has(reservation.nodeId) || state.seenAs(reservation) !== undefined) continue;
    yield {
      id: reservation.workloadId ?? reservation.workload.name,
      name: reservation.workload.name,
      nodeId: reservation.nodeId,
      code: 'RESERVED',
      problem: 'is reserved there and not created yet; release it, or evacuate again later',
    };
  }
  for (const { workloadId: id, toNodeId: nodeId, status } of state.ledger.moves.values()) {
    const position = state.index.unfinishedWorkload(id);
    const planned =
      position === undefined || leaving.has(state.snapshot.workloads[position]!.nodeId);
    // A queued move is cancelled by the cordon.
    if (!leaving.has(nodeId) || status === 'QUEUED' || planned) continue;
    const problem = 'is on its way there; evacuate again later';
    yield { id, name: id, nodeId, code: 'MIGRATING', problem };
  }
}

/** Why carrying out a plan would leave more on its nodes than it says, if it would. */
export function latecomersTo(
  context: Context,
  nodeIds: readonly string[],
  { migrations, stranded }: MigrationAnswer,
): string | undefined {
  const { index, snapshot } = context.state;
  const known = new Set([...migrations, ...stranded].map(({ workloadId }) => workloadId));
  const reserved = new Set(
    stranded.filter(({ code }) => code === 'RESERVED').map(({ workloadId }) => workloadId),
  );
  const nodes = nodeIds.flatMap((nodeId) => index.nodePosition(nodeId) ?? []);
  const late = [
    ...workloadsToLeave(context, nodes).map((position) => snapshot.workloads[position]!),
    ...arrivalsOn(context, nodeIds),
  ].filter(({ id, name }) => !known.has(id) && !reserved.has(name));
  if (late.length === 0) return undefined;
  return `${listed(late.map(({ id }) => id))} came to ${listed([...new Set(late.map(({ nodeId }) => nodeId))])} after it was made, and would be left there. Evacuate again.`;
}

async function moveEverything(
  context: Context,
  plan: Plan,
  evacuating: ReadonlySet<number>,
  bySize: boolean,
) {
  const { snapshot } = context.state;
  const obstacleTo = (position: number) =>
    hardObstacle(context, position) ?? movingObstacle(context, position);
  for (const members of largestFirst(context, plan, evacuating, bySize)) {
    const { nodeId } = snapshot.workloads[members[0]!]!;
    const held = members.map((member) => partyObstacle(context, members, member, obstacleTo));
    const homeless = held[0] ? undefined : await plan.require(members, `It empties ${nodeId}.`);
    members.forEach((member, at) => {
      const obstacle = held[at] ?? homeless;
      if (obstacle) plan.strand(snapshot.workloads[member]!.id, nodeId, obstacle);
    });
  }
}

function conclude({ migrations, stranded }: Plan, nodeIds: readonly string[]) {
  const nodes = nodeIds.length === 1 ? nodeIds[0]! : plural(nodeIds.length, 'node');
  const moves = plural(migrations.length, 'migration');
  if (stranded.length === 0) {
    return migrations.length === 0
      ? (['NOTHING_TO_DO', `Nothing has to leave ${nodes}.`] as const)
      : (['DECIDED', `${moves} will empty ${nodes}.`] as const);
  }
  const named = listed(stranded.map(({ workloadId }) => workloadId));
  const fate = stranded.every(hasNoHome) ? 'with no home' : 'unable to move';
  const opening =
    migrations.length === 0 ? 'Nothing can move, which leaves' : `${moves} will leave`;
  const summary = `${opening} ${plural(stranded.length, 'workload')} on ${nodes}, ${fate}: ${named}.`;
  return [migrations.length === 0 ? 'NO_FIT' : 'PARTIAL', summary] as const;
}

function describeCompromises({ compromises }: Plan): string | false {
  const [first] = compromises.values();
  const nodes = listed([...compromises.keys()].sort(compareIds));
  return (
    first !== undefined &&
    `So that no workload is stranded, a limit gives way on ${nodes}: ${first}`
  );
}

/** Finds another node for everything on `nodeIds`, and names what has none. It changes nothing. */
export async function evacuate(
  context: Context,
  plugins: Plugins,
  nodeIds: readonly string[],
): Promise<MigrationAnswer> {
  const { usage } = context.policy.rebalance;
  const evacuating = new Set(
    nodeIds.map((nodeId, at) => requireNode(context, nodeId, `nodeIds[${at}]`)),
  );
  const refills = [...evacuating].map((node) => context.state.snapshot.nodes[node]!.refillWarning);
  let compromises = 0;
  const attempt = (ignoresLimits: boolean, bySize = false) =>
    withPlan(context, plugins, { usage, evacuating, ignoresLimits }, async (plan) => {
      await moveEverything(context, plan, evacuating, bySize);
      compromises = plan.compromises.size;
      for (const arrival of arrivalsOn(context, nodeIds))
        plan.strand(arrival.id, arrival.nodeId, arrival);
      const [outcome, summary] = conclude(plan, nodeIds);
      return plan.answer(
        outcome,
        sentences(summary, describeCompromises(plan), ...new Set(refills)),
      );
    });

  const careful = await attempt(false);
  if (compromises > 0) {
    // A small workload that uses much may have taken the only room for a large one that is idle.
    const bySize = await attempt(false, true);
    const isWhole = bySize.migrations.length >= careful.migrations.length;
    if (compromises === 0 && isWhole) return bySize;
  }
  if (careful.migrations.length === 0 || !careful.stranded.some(hasNoHome)) return careful;
  // Keeping an earlier workload within the limits may have taken the only room for a later one.
  const heedless = await attempt(true);
  const isBetter =
    heedless.outcome !== 'STRATEGY_FAILED' && heedless.stranded.length < careful.stranded.length;
  return isBetter ? heedless : careful;
}
