// What is on a node, or on its way there, that a plan to empty it does not provide for.
import { compareIds } from '@berth/sdk';
import { workloadsToLeave } from '../constraints/mobility.js';
import type { Context } from '../state/context.js';
import { listed } from '../text/format.js';

export interface Emptied {
  readonly nodeIds: readonly string[];
  /** The ids of the workloads that the plan moves or names as left behind. */
  readonly knownIds: readonly string[];
  /** The names of the reservations that it names, which may have become workloads since. */
  readonly reservedNames?: readonly string[];
}

/** What is on its way to the nodes has no place in the snapshot yet, so it cannot be planned away. */
export function* arrivalsOn({ state }: Context, nodeIds: readonly string[]) {
  const leaving = new Set(nodeIds);
  const reservations = [...state.ledger.reservations.values()].sort((a, b) =>
    compareIds(a.id, b.id),
  );
  for (const reservation of reservations) {
    if (!leaving.has(reservation.nodeId) || state.seenAs(reservation) !== undefined) continue;
    yield {
      id: reservation.workloadId ?? reservation.workload.name,
      name: reservation.workload.name,
      workloadName: reservation.workload.name,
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
    yield {
      id,
      name: id,
      workloadName: state.index.workloadName(position),
      nodeId,
      code: 'MIGRATING',
      problem,
    };
  }
}

/** Why carrying out a plan would leave more on its nodes than it says, if it would. */
export function latecomersTo(
  context: Context,
  { nodeIds, knownIds, reservedNames }: Emptied,
): string | undefined {
  const { index, snapshot } = context.state;
  const [known, reserved] = [new Set(knownIds), new Set(reservedNames)];
  const present = nodeIds
    .flatMap((nodeId) => index.nodePosition(nodeId) ?? [])
    .flatMap((node) => workloadsToLeave(context, node))
    .map((position) => {
      const { id, name, nodeId } = snapshot.workloads[position]!;
      return { id, name, nodeId, workloadName: index.workloadName(position) };
    });
  const late = [...present, ...arrivalsOn(context, nodeIds)].filter(
    ({ id, name }) => !known.has(id) && !reserved.has(name),
  );
  if (late.length === 0) return undefined;
  const nodes = new Set(late.map(({ nodeId }) => index.nodeNameOf(nodeId)));
  return `${listed(late.map(({ workloadName }) => workloadName))} came to ${listed([...nodes])} after it was made, and would be left there. Plan again.`;
}
