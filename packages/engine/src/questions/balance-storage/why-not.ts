import { diskIdOf } from '@berth/sdk';
import { storageName } from '../../constraints/disk-moves.js';
import { diskCharges } from '../../state/action-charges.js';
import { listed } from '../../text/format.js';
import type { WhyNot } from '../question.js';
import { verdictOf, type NodeVerdict } from '../verdict.js';
import type { StorageAnswer } from './answer.js';
import type { DiskOptions } from './options.js';

/**
 * What became of each disk of the workload that is named. With none named, it judges the disks that
 * the node's workloads have on the storages that were to lose some. Room is as the plan leaves it.
 */
export function whyNotMoveDisks(
  options: DiskOptions,
  answer: StorageAnswer,
  { node, workload: asked }: WhyNot,
): NodeVerdict[] {
  const { state } = options.context;
  const { index, snapshot } = state;
  for (const move of answer.diskMoves) state.add(diskCharges(index, move.nodeId, move));
  const atIssue = new Map(
    options.found.sources.flatMap(({ disks }) =>
      disks.map((one) => [`${one.position} ${one.diskId}`, one] as const),
    ),
  );
  const positions =
    asked === undefined
      ? index.workloadsOn[node]!
      : snapshot.workloads.flatMap(({ id, name }, position) =>
          id === asked || name === asked ? [position] : [],
        );

  return positions.flatMap((position) => {
    const { id, disks } = snapshot.workloads[position]!;
    const [name, subject] = [index.workloadName(position), { workload: id, chosenNodeId: null }];
    if (disks.length === 0)
      return asked === undefined
        ? []
        : verdictOf(subject, 'NO_DISKS', `No disk of ${name} was known.`);
    return disks.map(diskIdOf).flatMap((diskId) => {
      const title = `${name}'s ${diskId}`;
      const move = answer.diskMoves.find((one) => one.workloadId === id && one.diskId === diskId);
      if (move)
        return verdictOf(
          subject,
          'CHOSEN',
          `${title} moves from ${move.fromStorageId} to ${move.toStorageId}.`,
        );
      const disk = atIssue.get(`${position} ${diskId}`);
      if (!disk)
        return asked === undefined
          ? []
          : verdictOf(
              subject,
              'NOT_AT_ISSUE',
              `${title} was on no storage that had to lose disks, or was leaving it already.`,
            );
      const held = options.obstacleTo(disk);
      if (held) return verdictOf(subject, held.code, `${name} ${held.problem}.`);
      const targets = options.targetsOf(disk).map((storage) => storageName(index, storage));
      if (targets.length > 0)
        return verdictOf(
          subject,
          'NOT_CHOSEN',
          `${title} fits ${listed(targets)}, but the plan ended without it. ${answer.summary}`,
        );
      const { code, problem } = options.noTarget(disk);
      const rules = options
        .refusalsOf(disk)
        .map((refusal) => ({ code: refusal.code, message: `For ${title}, ${refusal.problem}.` }));
      return { ...verdictOf(subject, code, `${name} ${problem}.`), rules };
    });
  });
}
