// Resizing or starting a workload: the difference on its own node, or failing that the whole of it on another.
import { BerthError } from '@berth/sdk';
import { hardObstacle } from '../../constraints/mobility.js';
import type { Plugins } from '../../plugins/runner.js';
import type { Context } from '../../state/context.js';
import { awaitsMove } from '../../state/alteration-charge.js';
import { verdictOf } from '../verdict.js';
import { Resize, type Attempt } from './resize.js';
import type { Wanted } from './request.js';
import { type Placed, type Refusal } from './candidates.js';
import { namedNode, namesField } from '../../text/names.js';

/** The same refusal whether it is missing or another tenant's. */
export function requireExisting(
  { state, tenant }: Context,
  workloadId: string,
  field: string,
): number {
  const position = state.index.unfinishedWorkload(workloadId);
  const owner = state.ownerOf(workloadId);
  if (position !== undefined && (tenant === null || tenant === (owner ?? tenant))) return position;
  throw noSuchWorkload(workloadId, field);
}

export function noSuchWorkload(workloadId: string, field: string): BerthError {
  return new BerthError(
    'NOT_FOUND',
    `${field}: the cluster has no workload "${workloadId}" for this request; give its id in the backend`,
    field,
  );
}

export async function placeExisting(
  context: Context,
  plugins: Plugins,
  position: number,
  wanted: Wanted,
): Promise<Attempt> {
  const { state, whyNotNode } = context;
  const { index } = state;
  const shown = state.snapshot.workloads[position]!;
  const { id, nodeId, cpuCores, memoryMiB } = shown;
  const { name: workload } = wanted;
  /** `problem` completes a sentence that starts with the workload's name. */
  const held = (code: string, problem: string): Refusal => {
    const message = `${index.workloadName(position)} ${problem}`;
    const exampleIds = [nodeId];
    const names = namesField('exampleNames', exampleIds, [index.nodeNameOf(nodeId)]);
    return {
      workload,
      nearestMiss: { workload, ...namedNode(index, nodeId), message },
      rejections: [{ workload, code, count: 1, message: `${message}.`, exampleIds, ...names }],
    };
  };
  if (cpuCores === null || memoryMiB === null)
    return { refusal: held('UNKNOWN_FIGURES', 'has no known size') };
  const isMovedByClient = state.ledger
    .alterationsOf(id)
    .some((earlier) => earlier.status === 'CONFIRMED' && awaitsMove(earlier, shown));
  if (state.ledger.isMoving(id) || isMovedByClient)
    return { refusal: held('MIGRATING', 'is being moved; ask again once that has ended') };

  const resize = new Resize(context, plugins, position, wanted);
  const here = await resize.inPlace();
  const isAskedAboutHere = whyNotNode === undefined || whyNotNode === state.index.nodeOf[position];
  const notAsked = (chosenNodeId: string | null) =>
    verdictOf(
      { workload, chosenNodeId },
      'NOT_ITS_NODE',
      `${index.workloadName(position)} is on ${index.nodeNameOf(nodeId)}, and ${chosenNodeId === null ? 'was not free to move' : 'fits there'}.`,
    );
  if ('placed' in here)
    return isAskedAboutHere
      ? here
      : { ...here, placed: { ...here.placed, verdict: notAsked(nodeId) } };

  const stays: Refusal = isAskedAboutHere
    ? here.refusal
    : { ...here.refusal, verdict: notAsked(null) };
  if (!wanted.allowMove) return { refusal: stays };
  const obstacle = hardObstacle(context, position);
  if (obstacle) {
    const { rejections } = held(obstacle.code, `cannot move: it ${obstacle.problem}`);
    return { refusal: { ...stays, rejections: [...stays.rejections, ...rejections] } };
  }

  const moved = await resize.elsewhere();
  const joined = <Part extends Placed | Refusal>(part: Part): Part => ({
    ...part,
    rejections: [...here.refusal.rejections, ...part.rejections],
    verdict: isAskedAboutHere ? here.refusal.verdict : part.verdict,
  });
  return 'placed' in moved
    ? { ...moved, placed: joined(moved.placed) }
    : { refusal: { ...joined(moved.refusal), nearestMiss: stays.nearestMiss } };
}
