import { violationOf, type Violation } from '../constraints/check.js';
import { diskObstacle, diskTargetChecks, roomOf } from '../constraints/disk-moves.js';
import { movingObstacle } from '../constraints/mobility.js';
import type { DiskRoute } from '../ledger/move.js';
import { diskCharges } from '../state/action-charges.js';
import type { Context } from '../state/context.js';
import { findDisk } from '../state/disks.js';
import type { NamedWorkload } from '../text/names.js';
import type { DiskMove, Stale } from './steps.js';

/** Why a disk move does not hold on the state as it is. The problem is a whole clause. */
export function diskMoveObjection(
  context: Context,
  { workloadId, workloadName }: NamedWorkload,
  nodeId: string,
  { diskId, volumeId, sizeGiB, fromStorageId, toStorageId, limit, isNamed = false }: DiskRoute,
): Violation | undefined {
  const { index, snapshot } = context.state;
  const name = index.workloadNameOf(workloadId, workloadName);
  const position = index.unfinishedWorkload(workloadId);
  if (position === undefined) return { code: 'GONE', problem: `${name} is gone` };
  const node = index.nodeOf[position]!;
  if (index.nodeId(node) !== nodeId)
    return { code: 'MOVED', problem: `${name} is now on ${index.nodeName(node)}` };

  const disk = findDisk(snapshot.workloads[position], diskId);
  const source = index.storageOn(node, fromStorageId);
  if (disk?.storage !== fromStorageId || source === undefined)
    return { code: 'MOVED', problem: `${name} no longer shows ${diskId} on ${fromStorageId}` };
  if (disk.sizeGiB !== sizeGiB || disk.volumeId !== volumeId)
    return { code: 'CHANGED', problem: `${name}'s ${diskId} has been resized or replaced` };
  const stored = { position, diskId, disk, source };
  const held = diskObstacle(context, stored);
  if (held) return { code: held.code, problem: `${name} ${held.problem}` };

  // A new workload under a reused id gets the same names for its volumes, so only its own name tells it apart.
  const nameNow = snapshot.workloads[position]!.name;
  if (![nameNow, `${nameNow} (${workloadId})`].includes(workloadName ?? workloadId))
    return {
      code: 'CHANGED',
      problem: `${workloadName ?? workloadId} is now named ${nameNow}, and may be another workload`,
    };

  const target = index.storageOn(node, toStorageId);
  if (target === undefined)
    return { code: 'GONE', problem: `${index.nodeName(node)} no longer reaches ${toStorageId}` };
  const checks = [
    ...diskTargetChecks(context, stored, isNamed),
    ...roomOf(context, () => limit).checks(sizeGiB),
  ];
  const failed = violationOf(checks, target);
  return failed && { code: failed.code, problem: `${toStorageId} ${failed.problem}` };
}

/** Each that holds takes its room before the next is judged. None counts on room that another frees, so none has an `after`. */
export function verifyDiskMoves(
  context: Context,
  moves: readonly DiskMove[],
): (Stale | undefined)[] {
  const { state } = context;
  return state.peek(() =>
    moves.map((move) => {
      const objection = diskMoveObjection(context, move, move.nodeId, move);
      if (objection) return { reason: `${objection.problem}.` };
      const position = state.index.workloadPosition(move.workloadId)!;
      const busy = movingObstacle(context, position);
      if (busy) return { reason: `${state.index.workloadName(position)} ${busy.problem}.` };
      state.add(diskCharges(state.index, move.nodeId, move));
      return undefined;
    }),
  );
}
