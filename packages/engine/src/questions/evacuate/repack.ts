// The search for a tighter arrangement, for when the strategy's own choices leave a workload without a node.
import { allOf, type Constraint } from '../../constraints/check.js';
import { demandAt, nodeOf, type Demand } from '../../constraints/demand.js';
import { withFilters } from '../../constraints/filters.js';
import { hardObstacle, movingObstacle, restingObstacle } from '../../constraints/mobility.js';
import { promisedOnce, underLoadLimit } from '../../constraints/safe-limits.js';
import { RoomMaker } from '../../packing/make-room.js';
import { orderMoves, type Relocation } from '../../packing/order-moves.js';
import { Packer } from '../../packing/packer.js';
import { findPartners } from '../../packing/partners.js';
import type { Filtering } from '../../plugins/runner.js';
import type { Context } from '../../state/context.js';
import { spread } from '../moves/spread.js';

/** For each round. Effort is counted, never timed, so that a plan replays. */
const PACKING_STEPS = 20_000;
const ROOM_STEPS = 50_000;

export interface Round {
  /** What binds on top of the hard constraints. */
  readonly limits: Constraint;
  /** Workloads of the nodes that stay may be moved to make room. */
  readonly movesOthers: boolean;
}

const BOTH = allOf(promisedOnce, underLoadLimit);
const NONE = allOf();

/** Each round takes up what the last left over. Moving others is worse than a high load, and better than promising memory twice. */
export const ROUNDS = {
  withinLimits: { limits: BOTH, movesOthers: false },
  withinPromises: { limits: promisedOnce, movesOthers: false },
  makingRoomWithinLimits: { limits: BOTH, movesOthers: true },
  makingRoomWithinPromises: { limits: promisedOnce, movesOthers: true },
  overpromising: { limits: NONE, movesOthers: false },
  makingRoom: { limits: NONE, movesOthers: true },
} satisfies Record<string, Round>;

/** The workloads of a node that could move aside. A container is left alone, since a move would restart it. */
async function bystandersOn(
  context: Context,
  filtering: Filtering,
  node: number,
): Promise<Demand[]> {
  const { state } = context;
  const mayMove = (position: number) => {
    const workload = state.snapshot.workloads[position]!;
    if (workload.kind === 'container' && workload.state === 'running') return false;
    return ![hardObstacle, movingObstacle, restingObstacle].some((test) => test(context, position));
  };
  const present = state.index.workloadsOn[node]!.filter(
    (at) => state.snapshot.workloads[at]!.state !== 'finished',
  );
  const demands: Demand[] = [];
  for (const partners of findPartners(state, present, { soft: true }))
    if (partners.every(mayMove))
      demands.push(await withFilters(context, filtering, demandAt(state, partners)));
  return demands;
}

/** Finds a node for as many of `leaving` as it can, and leaves the result on the state. Returns the others that it looked at. */
async function arrange(
  context: Context,
  filtering: Filtering,
  nodes: readonly number[],
  leaving: readonly Demand[],
  rounds: readonly Round[],
) {
  const { state } = context;
  const bystanders = new Map<number, Demand[]>();
  const hasMoved = (demand: Demand) =>
    nodeOf(state, demand) !== state.index.nodeOf[demand.members[0]!.position!];
  const known = [...leaving];

  for (const { limits, movesOthers } of rounds) {
    const open = leaving.filter((demand) => !hasMoved(demand));
    const packer = new Packer(context, nodes, limits);
    if (!packer.putAll(open, { steps: PACKING_STEPS })) break;
    const on = async (node: number) => {
      if (movesOthers && !bystanders.has(node)) {
        bystanders.set(node, await bystandersOn(context, filtering, node));
        known.push(...bystanders.get(node)!);
      }
      return known.filter(
        (demand) => nodeOf(state, demand) === node && (movesOthers || hasMoved(demand)),
      );
    };
    const costOf = (demand: Demand) => (hasMoved(demand) ? 0 : demand.members.length);
    const maker = new RoomMaker(packer, { on, costOf }, { steps: ROOM_STEPS });
    for (const demand of open) await maker.place(demand);
  }
  spread(context, leaving.filter(hasMoved), 'evacuate');
  return known.filter(hasMoved).map((demand) => ({ demand, node: nodeOf(state, demand)! }));
}

/** Moves that can be made in their order, or undefined if it finds no order. `leaving` is largest first. It changes nothing. */
export async function repack(
  context: Context,
  filtering: Filtering,
  leaving: readonly Demand[],
  rounds: readonly Round[],
): Promise<Relocation[] | undefined> {
  const { state } = context;
  const room = (node: number) =>
    state.index.memoryMiB[node]! - state.load.promisedMemoryMiB.values[node]!;
  const nodes = state.readyNodes().sort((a, b) => room(a) - room(b));
  const moves = await state.trying(() => arrange(context, filtering, nodes, leaving, rounds));
  const isLeaving = new Set(leaving);
  // The others go first, while there is still room to park them in.
  const waves = [false, true].map((last) =>
    moves.filter(({ demand }) => isLeaving.has(demand) === last),
  );
  // A move waits for the room that a limit needs, wherever some order allows that.
  for (const limits of [BOTH, promisedOnce, NONE]) {
    const orders = state.peek(() => {
      const packer = new Packer(context, nodes, limits);
      return waves.map((wave) => orderMoves(packer, wave));
    });
    if (!orders.some(({ stuck }) => stuck)) return orders.flatMap(({ ordered }) => ordered);
  }
  return undefined;
}
