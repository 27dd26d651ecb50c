// A plan of disk moves as text for people.
import { formatGiB, formatPercent, nodeNameIn, workloadNameIn } from '@berth/engine';
import { formatRejections } from '../decide/rejections.js';
import { formatShortTable, formatTable, oneLine, paragraphs } from '../output.js';
import { barOf } from './bars.js';
import type { StoragePlan } from './plan.js';

/** Those that change come first, and then the fullest. */
function storagesOf({ storages }: StoragePlan): string {
  const changes = ({ before, after }: (typeof storages)[number]) => Number(before !== after);
  const rows = storages
    .toSorted((a, b) => changes(b) - changes(a) || b.before - a.before)
    .map(({ storageId, nodeName, totalGiB, before, after, limit }) => [
      storageId,
      nodeName ?? 'shared',
      formatGiB(totalGiB, 'down'),
      barOf(before),
      barOf(after),
      formatPercent(limit, 'down'),
    ]);
  return formatShortTable(['Storage', 'Node', 'Size', 'Before', 'After', 'Limit'], rows, 'storage');
}

function movesOf({ diskMoves }: StoragePlan): string {
  if (diskMoves.length === 0) return '';
  return formatTable([
    ['Workload', 'Name', 'Node', 'Disk', 'From', 'To', 'To copy'],
    ...diskMoves.map((move) => [
      move.workloadId,
      move.workloadName,
      move.nodeName,
      move.diskId,
      move.fromStorageId,
      move.toStorageId,
      formatGiB(move.sizeGiB, 'up'),
    ]),
  ]);
}

/** A plan that empties a storage passes over only what it strands. */
function stayingOf({ stranded, rejections }: StoragePlan): string {
  if (stranded.length === 0) return formatRejections(rejections, 'Workloads');
  const rows = stranded.map((one) => [workloadNameIn(one), nodeNameIn(one), one.code, one.reason]);
  return formatShortTable(['Stranded', 'Node', 'Code', 'Why'], rows, 'disk');
}

export function formatStorage(plan: StoragePlan): string {
  return paragraphs(oneLine(plan.summary), storagesOf(plan), movesOf(plan), stayingOf(plan));
}
