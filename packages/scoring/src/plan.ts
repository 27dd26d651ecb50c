import {
  TIE_TOLERANCE,
  type ClusterView,
  type MigrateRequest,
  type MigrationPlan,
} from '@berth/sdk';
import { positionsOf, type NodeLoads } from './balance.js';
import { bestMove, type Candidates, type Ids, type Move, type Rating } from './best-move.js';
import { cheapestWithin } from './cheapest.js';
import { FigureRating } from './figure-rating.js';
import type { PlanOptions } from './options.js';

/** Rates the candidates of one step, on the loads that the steps before it left. */
export type Rater = (nodes: NodeLoads, candidates: Candidates) => Rating;

/**
 * A sequence of best moves, no workload twice, until the migrations are spent or the best move no
 * longer lowers the figure. Without a `rater`, the best move is the one that lowers it most.
 */
export function planMoves(
  { snapshot, nodes: { cpuCores, memoryMiB }, whatIf }: ClusterView,
  request: MigrateRequest,
  options: PlanOptions,
  rater?: Rater,
): MigrationPlan {
  const { movables, loads, required } = request;
  const counted = positionsOf(loads.counted);
  const targets = (movable: number) => whatIf.targets(movables.workload[movable]!);
  const ids: Ids = {
    ofMovable: (movable) => snapshot.workloads[movables.workload[movable]!]!.id,
    ofNode: (node) => snapshot.nodes[node]!.id,
  };
  const open = new Uint8Array(movables.workload.length).fill(1);
  const moves: { workload: number; node: number }[] = [];

  for (let left = required ? Infinity : request.maxMigrations; left > 0;) {
    for (let movable = 0; movable < open.length; movable++) {
      if (movables.migrations[movable]! > left) open[movable] = 0;
    }
    const candidates = { movables: positionsOf(open), targets };
    if (candidates.movables.length === 0 || counted.length === 0) break;
    const nodes = {
      counted,
      cpuCores,
      memoryMiB,
      usedCpuCores: loads.cpuCores,
      usedMemoryMiB: loads.memoryMiB,
    };
    const move = nextMove(nodes, candidates, ids, request, options, rater);
    if (!move) break;

    const step = { workload: movables.workload[move.movable]!, node: move.node };
    whatIf.apply({ type: 'move', ...step });
    moves.push(step);
    open[move.movable] = 0;
    left -= movables.migrations[move.movable]!;
  }
  return { moves };
}

function nextMove(
  nodes: NodeLoads,
  candidates: Candidates,
  ids: Ids,
  { movables, required }: MigrateRequest,
  options: PlanOptions,
  rater: Rater | undefined,
): Move | undefined {
  const figures = new FigureRating(nodes, movables, options);
  const rating = rater?.(nodes, candidates) ?? figures;
  if (required) return bestMove(candidates, rating, ids);

  const worthwhileBelow = figures.before - TIE_TOLERANCE;
  if (worthwhileBelow <= 0) return undefined;
  const best = bestMove(candidates, rating, ids, rating === figures ? worthwhileBelow : Infinity);
  if (!best) return undefined;
  const after = figures.rate(best.movable, Int32Array.of(best.node))[0]!;
  if (after >= worthwhileBelow) return undefined;
  if (options.costTolerance === 0) return best;

  // However much gain may be given up, a move has to gain something.
  const tolerated = after + options.costTolerance * (figures.before - after) + TIE_TOLERANCE;
  const ceiling = Math.max(after, Math.min(tolerated, worthwhileBelow));
  return (
    bestMove(cheapestWithin(ceiling, candidates, figures, movables.costGiB), rating, ids) ?? best
  );
}
