// Brings storages under their limits, or empties one, by moving disks to other storages of their nodes.
import { increase, sumBy } from '../../collections/collections.js';
import { SLACK, type Violation } from '../../constraints/check.js';
import { storageName } from '../../constraints/disk-moves.js';
import type { DiskMove } from '../../plan/steps.js';
import { maxDiskMovesSchema } from '../../policy/policy.js';
import { diskCharges } from '../../state/action-charges.js';
import type { Context } from '../../state/context.js';
import { formatGiB, formatLoad, plural } from '../../text/format.js';
import { namedNode, namedWorkload } from '../../text/names.js';
import { PassedOver } from '../moves/answer.js';
import type { PlanQuestion } from '../question.js';
import { UNKNOWN_DISKS, type StorageAnswer, type StorageLoad } from './answer.js';
import { DiskOptions } from './options.js';
import { balanceStorageInputSchema, type BalanceStorageInput } from './request.js';
import { chooseMoves, type Choice, type Item } from './search.js';
import { withUnknownDisks, type ListedDisk, type Source } from './sources.js';
import { concludeBalancing, concludeEmptying, freedOn } from './summary.js';
import { whyNotMoveDisks } from './why-not.js';

/** A storage is empty only once its smallest disk has left too, so that must count for something. */
const LEAST_WEIGHT_GIB = 0.001;

interface Candidate extends Item {
  readonly listed: ListedDisk;
}

function choose(options: DiskOptions, maxMoves: number) {
  const { found, room, empties } = options;
  const needs = found.sources.map(({ disks, excessGiB }) => {
    const items = disks
      .filter((listed) => !options.obstacleTo(listed))
      .map((listed): Candidate => {
        const { sizeGiB } = listed.disk;
        const freesGiB = empties ? Math.max(sizeGiB, LEAST_WEIGHT_GIB) : listed.usedGiB;
        return { listed, sizeGiB, freesGiB, targets: options.targetsOf(listed) };
      })
      .filter(({ targets }) => targets.length > 0);
    return { items, gib: empties ? sumBy(items, ({ freesGiB }) => freesGiB) : excessGiB };
  });
  return chooseMoves(
    needs,
    new Map(found.counted.map((storage) => [storage, room.freeGiB(storage)])),
    maxMoves,
  );
}

/** Writes the moves down, and holds their room on the state. */
function makeMoves(
  { context: { state }, input, found }: DiskOptions,
  picks: readonly Choice<Candidate>[],
) {
  const { index, snapshot } = state;
  const freedGiB = new Map(found.leavingGiB);
  const shareNow = (storage: number) =>
    Math.max(0, state.load.storageUsedGiB.values[storage]! - (freedGiB.get(storage) ?? 0)) /
    index.storageTotalGiB[storage]!;
  const diskMoves = picks.map(({ item: { listed, sizeGiB }, target }): DiskMove => {
    const {
      position,
      diskId,
      disk: { volumeId },
      source,
    } = listed;
    const { id: workloadId, nodeId } = snapshot.workloads[position]!;
    const route = {
      diskId,
      ...(volumeId !== undefined && { volumeId }),
      sizeGiB,
      fromStorageId: snapshot.storages[source]!.id,
      toStorageId: snapshot.storages[target]!.id,
      limit: found.limitOf(target),
      ...(input.toStorageIds && { isNamed: true }),
    };
    // A storage that is being emptied may have no figures.
    const changed = [source, target].filter((storage) => Number.isFinite(shareNow(storage)));
    const before = changed.map(shareNow);
    increase(freedGiB, source, listed.usedGiB);
    state.add(diskCharges(index, nodeId, route));
    const effects = changed.map(
      (storage, at) =>
        `${storageName(index, storage)} from ${formatLoad(before[at]!)} to ${formatLoad(shareNow(storage))}`,
    );
    const rationale = `It takes ${effects.join(', and ')}. It copies ${formatGiB(sizeGiB, 'up')}.`;
    return {
      ...namedWorkload(index, workloadId),
      ...namedNode(index, nodeId),
      ...route,
      rationale,
    };
  });
  return { diskMoves, shareAfter: shareNow };
}

function storageLoads(
  { context, found }: DiskOptions,
  shareAfter: (storage: number) => number,
): StorageLoad[] {
  const { index, snapshot } = context.state;
  return found.counted.map((storage) => {
    const {
      id: storageId,
      shared,
      nodeIds: [nodeId],
      totalGiB,
    } = snapshot.storages[storage]!;
    return {
      storageId,
      ...(shared || nodeId === undefined ? { nodeId: null } : namedNode(index, nodeId)),
      totalGiB: totalGiB!,
      before: found.shareOf(storage),
      after: shareAfter(storage),
      limit: found.limitOf(storage),
    };
  });
}

function plan(context: Context, input: BalanceStorageInput): StorageAnswer {
  const { index, snapshot } = context.state;
  const options = new DiskOptions(context, input);
  const { empties, found } = options;
  const {
    maxMoves = empties ? maxDiskMovesSchema.maxValue! : context.policy.balanceStorage.maxMoves,
  } = input;
  const { picks, optimal } = choose(options, maxMoves);
  const { diskMoves, shareAfter } = makeMoves(options, picks);
  const moved = new Set(picks.map(({ item }) => item.listed));

  const outOfMoves = {
    code: 'MAX_MOVES',
    problem: `has to wait for the next plan, since this one may make only ${plural(maxMoves, 'move')}`,
  };
  const whyStays = (disk: ListedDisk): Violation =>
    options.obstacleTo(disk) ??
    (options.targetsOf(disk).length > 0 ? outOfMoves : options.noTarget(disk));
  const staying = found.sources.flatMap((source) => {
    const isShort = empties || source.excessGiB - freedOn(source, moved) > SLACK;
    return source.disks
      .filter((disk) => !moved.has(disk))
      .map((disk) => ({ disk, ...whyStays(disk) }))
      .filter(({ code }) => isShort || code !== outOfMoves.code);
  });
  const strand = (position: number, { code, problem }: Violation) => {
    const { id, nodeId } = snapshot.workloads[position]!;
    const reason = `${index.workloadName(position)} ${problem}.`;
    return { ...namedWorkload(index, id), ...namedNode(index, nodeId), code, reason };
  };
  const passedOver = new PassedOver(index);
  for (const one of new Map(
    staying.map((each) => [`${each.disk.position} ${each.code}`, each]),
  ).values())
    passedOver.add(snapshot.workloads[one.disk.position]!.id, one);

  const parts = {
    diskMoves,
    copiedGiB: sumBy(diskMoves, ({ sizeGiB }) => sizeGiB),
    optimal,
    storages: storageLoads(options, shareAfter),
    stranded: empties
      ? [
          ...staying.map((one) => strand(one.disk.position, one)),
          ...withUnknownDisks(context, found.sources).map((position) =>
            strand(position, {
              code: UNKNOWN_DISKS,
              problem: 'may have disks there, since the snapshot does not say where they all are',
            }),
          ),
        ]
      : [],
    rejections: passedOver.rejections(),
  };
  const whyShort = ({ storage }: Source) => {
    const own = staying
      .filter(({ disk }) => disk.source === storage)
      .sort((a, b) => b.disk.usedGiB - a.disk.usedGiB);
    const telling = own.find(({ code }) => code === outOfMoves.code) ?? own[0];
    return telling
      ? strand(telling.disk.position, telling).reason
      : `The rest of ${storageName(index, storage)}'s use is no known disk of a workload.`;
  };
  const conclude = empties ? concludeEmptying : concludeBalancing;
  return { ...conclude(options, { ...parts, moved, whyShort, shareAfter }), ...parts };
}

export const balanceStorage: PlanQuestion<BalanceStorageInput, { answer: StorageAnswer }> = {
  schema: balanceStorageInputSchema,
  method: { name: 'fewest-gib', version: '1', options: {} },
  answer: async (context, _, input) => ({ answer: plan(context, input) }),
  failure: (_, __, summary) => ({
    answer: {
      outcome: 'STRATEGY_FAILED',
      summary,
      diskMoves: [],
      copiedGiB: 0,
      optimal: false,
      storages: [],
      stranded: [],
      rejections: [],
    },
  }),
  terms: () => ({}),
  whyNot: async (context, _, input, answer, about) =>
    whyNotMoveDisks(new DiskOptions(context, input), answer, about),
};
