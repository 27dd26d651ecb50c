import { sumBy } from '../../collections/collections.js';
import { SLACK } from '../../constraints/check.js';
import { storageName } from '../../constraints/disk-moves.js';
import {
  formatGiB,
  formatLoad,
  formatPercent,
  listed,
  plural,
  sentences,
} from '../../text/format.js';
import { UNKNOWN_DISKS, type StorageAnswer } from './answer.js';
import type { DiskOptions } from './options.js';
import type { ListedDisk, Source } from './sources.js';

type Conclusion = Pick<StorageAnswer, 'outcome' | 'summary'>;

interface Planned extends Omit<StorageAnswer, keyof Conclusion> {
  readonly moved: ReadonlySet<ListedDisk>;
  /** Why a source stays above its limit, as a sentence. */
  whyShort(source: Source): string;
  shareAfter(storage: number): number;
}

/** Use that is below this is taken for a storage's own overhead. */
const NOTEWORTHY_GIB = 1;

const movesOf = ({ diskMoves, copiedGiB }: Planned) =>
  `${plural(diskMoves.length, 'disk move')} of ${formatGiB(copiedGiB, 'up')}`;

export function freedOn({ disks }: Source, moved: ReadonlySet<ListedDisk>): number {
  return sumBy(disks, (disk) => (moved.has(disk) ? disk.usedGiB : 0));
}

export function concludeBalancing({ context, found }: DiskOptions, planned: Planned): Conclusion {
  const { sources, counted, limitOf, shareOf, leavingGiB } = found;
  const { moved, optimal } = planned;
  const name = (storage: number) => storageName(context.state.index, storage);
  if (sources.length === 0) {
    const [fullest] = counted.toSorted((a, b) => shareOf(b) - shareOf(a));
    const summary =
      fullest === undefined
        ? 'The cluster lists no storage for disks whose size and use are known.'
        : `No storage for disks is above its limit${leavingGiB.size > 0 ? ' once the moves under way have ended' : ''}. The fullest is ${name(fullest)}, at ${formatLoad(shareOf(fullest))} with a limit of ${formatPercent(limitOf(fullest), 'down')}.`;
    return { outcome: 'NOTHING_TO_DO', summary };
  }
  const short = sources.filter((source) => source.excessGiB - freedOn(source, moved) > SLACK);
  const changes = sources
    .filter((source) => freedOn(source, moved) > 0)
    .map(
      ({ storage }) =>
        `${name(storage)} from ${formatLoad(shareOf(storage))} to ${formatLoad(planned.shareAfter(storage))}`,
    );
  const above = short.map(
    ({ storage }) =>
      `${name(storage)} at ${formatLoad(planned.shareAfter(storage))} (limit ${formatPercent(limitOf(storage), 'down')})`,
  );
  const summary = sentences(
    moved.size > 0 ? `${movesOf(planned)} will bring ${listed(changes)}.` : 'No disk can move.',
    short[0]
      ? `That leaves ${listed(above)}. ${planned.whyShort(short[0])}`
      : optimal && 'No plan copies less.',
    [...moved].some(({ isEstimate }) => isEstimate) &&
      'What a thin disk frees is an estimate, so look again afterwards.',
  );
  return {
    outcome: moved.size === 0 ? 'NO_FIT' : short.length > 0 ? 'PARTIAL' : 'DECIDED',
    summary,
  };
}

export function concludeEmptying(
  { context, input, found }: DiskOptions,
  planned: Planned,
): Conclusion {
  const { index } = context.state;
  const { sources, leavingGiB } = found;
  const { moved, stranded } = planned;
  const name =
    sources.length === 1 ? storageName(index, sources[0]!.storage) : input.emptyStorageId!;
  const otherGiB = sumBy(sources, ({ storage, disks }) =>
    Math.max(
      0,
      (index.storageUsedGiB[storage] || 0) -
        (leavingGiB.get(storage) ?? 0) -
        sumBy(disks, ({ usedGiB }) => usedGiB),
    ),
  );
  const finish = (outcome: Conclusion['outcome'], opening: string) => ({
    outcome,
    summary: sentences(
      opening,
      otherGiB >= NOTEWORTHY_GIB &&
        `${name} also holds ${formatGiB(otherGiB, 'up')} that is no known disk of a workload, such as templates, images or backups.`,
    ),
  });
  if (stranded.length === 0)
    return moved.size === 0
      ? finish(
          'NOTHING_TO_DO',
          `No disk has to leave ${name}${leavingGiB.size > 0 ? ' once the moves under way have ended' : ''}.`,
        )
      : finish('DECIDED', `${movesOf(planned)} will empty ${name}.`);
  const known = stranded.filter(({ code }) => code !== UNKNOWN_DISKS).length;
  const left = `${known > 0 ? plural(known, 'disk') : 'an unknown number of disks'} on ${name}. ${stranded[0]!.reason}`;
  return moved.size === 0
    ? finish('NO_FIT', `Nothing can move, which leaves ${left}`)
    : finish('PARTIAL', `${movesOf(planned)} will leave ${left}`);
}
