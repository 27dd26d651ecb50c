import { compareIds } from '@berth/sdk';
import { listed, plural } from '../format.js';
import { requireNode } from '../ledger/node-commands.js';
import type { Plugins } from '../runner.js';
import type { Scene } from '../scene.js';
import type { MigrationAnswer } from './answer.js';
import type { Members } from './board.js';
import { hardObstacle, movingObstacle, partyObstacle } from './mobility.js';
import { findPartners } from './partners.js';
import { withPlan, type Plan } from './plan.js';

/** The parties on the nodes: by the memory that they need, then by their size, then by id. */
function largestFirst({ state }: Scene, plan: Plan, nodes: ReadonlySet<number>): Members[] {
  const { workloads } = state.snapshot;
  const leaving = [...nodes]
    .flatMap((node) => state.index.workloadsOn[node]!)
    .filter(
      (position) => workloads[position]!.state !== 'finished' && !workloads[position]!.system,
    );
  const partners = findPartners(state, { soft: false }, leaving);
  const size = (members: Members) =>
    members.reduce((sum, member) => sum + (workloads[member]!.memoryMiB ?? 0), 0);
  const need = (members: Members) => plan.board.balance.memoryMiBOf(members);
  return leaving
    .filter((position) => (partners.get(position)?.[0] ?? position) === position)
    .map((position) => partners.get(position) ?? [position])
    .sort((a, b) => need(b) - need(a) || size(b) - size(a) || a[0]! - b[0]!);
}

/** What is on its way to the nodes has no place in the snapshot yet, so it cannot be planned away. */
function strandArrivals({ state }: Scene, plan: Plan, nodeIds: readonly string[]): void {
  const leaving = new Set(nodeIds);
  const reservations = [...state.ledger.reservations.values()].sort((a, b) =>
    compareIds(a.id, b.id),
  );
  for (const reservation of reservations) {
    if (!leaving.has(reservation.nodeId) || state.seenAs(reservation) !== undefined) continue;
    const problem = 'is reserved there and not created yet; release it, or evacuate again later';
    plan.strand(reservation.workloadId ?? reservation.workload.name, reservation.nodeId, {
      code: 'RESERVED',
      problem,
    });
  }
  for (const { workloadId, toNodeId, status } of state.ledger.moves.values()) {
    const position = state.index.unfinishedWorkload(workloadId);
    const planned =
      position === undefined || leaving.has(state.snapshot.workloads[position]!.nodeId);
    // A queued move is cancelled by the cordon.
    if (!leaving.has(toNodeId) || status === 'QUEUED' || planned) continue;
    plan.strand(workloadId, toNodeId, {
      code: 'MIGRATING',
      problem: 'is on its way there; evacuate again later',
    });
  }
}

/** Finds another node for everything on `nodeIds`, and names what has none. It changes nothing. */
export async function evacuate(
  scene: Scene,
  plugins: Plugins,
  nodeIds: readonly string[],
): Promise<MigrationAnswer> {
  const { snapshot } = scene.state;
  const evacuating = new Set(
    nodeIds.map((nodeId, at) => requireNode(scene, nodeId, `nodeIds[${at}]`)),
  );
  const obstacleTo = (position: number) =>
    hardObstacle(scene, position) ?? movingObstacle(scene, position);

  return withPlan(
    scene,
    plugins,
    { usage: scene.policy.rebalance.usage, evacuating },
    async (plan) => {
      for (const members of largestFirst(scene, plan, evacuating)) {
        const { nodeId } = snapshot.workloads[members[0]!]!;
        const held = members.map((member) => partyObstacle(scene, members, member, obstacleTo));
        const homeless = held[0] ? undefined : await plan.require(members, `It empties ${nodeId}.`);
        members.forEach((member, at) => {
          const obstacle = held[at] ?? homeless;
          if (obstacle) plan.strand(snapshot.workloads[member]!.id, nodeId, obstacle);
        });
      }
      strandArrivals(scene, plan, nodeIds);

      const { migrations, stranded } = plan;
      const nodes = nodeIds.length === 1 ? nodeIds[0]! : plural(nodeIds.length, 'node');
      const moves = plural(migrations.length, 'migration');
      if (stranded.length === 0) {
        return migrations.length === 0
          ? plan.answer('NOTHING_TO_DO', `Nothing has to leave ${nodes}.`)
          : plan.answer('DECIDED', `${moves} will empty ${nodes}.`);
      }
      const named = listed(stranded.map(({ workloadId }) => workloadId));
      const fate = stranded.every(({ code }) => code === 'NO_HOME')
        ? 'with no home'
        : 'unable to move';
      const opening =
        migrations.length === 0 ? 'Nothing can move, which leaves' : `${moves} will leave`;
      const summary = `${opening} ${plural(stranded.length, 'workload')} on ${nodes}, ${fate}: ${named}.`;
      return plan.answer(migrations.length === 0 ? 'NO_FIT' : 'PARTIAL', summary);
    },
  );
}
