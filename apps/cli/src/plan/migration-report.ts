// A rebalance or an evacuation as text for people.
import {
  formatGiB,
  formatMiB,
  nodeNameIn,
  withNames,
  workloadNameIn,
  type Imbalance,
} from '@berth/engine';
import { sortedRows } from '../by-name.js';
import { formatRejections } from '../decide/rejections.js';
import { formatTable, oneLine, paragraphs } from '../output.js';
import type { MigrationPlan } from './plan.js';
import { formatBars } from './bars.js';

/** Significant digits, as in the summary: a large cluster's figures are all small. */
const formatFigure = (figure: number) => figure.toPrecision(3);

function imbalanceOf({ before, after, objective }: MigrationPlan): string {
  const row = (label: string, figure: keyof Imbalance) => [
    label,
    formatFigure(before[figure]),
    formatFigure(after[figure]),
  ];
  return formatTable([
    ['Imbalance', 'Before', 'After'],
    ...(objective === 'PER_RESOURCE' ? [row('Per resource', 'perResource')] : []),
    row('Blended', 'blended'),
    row('CPU', 'cpu'),
    row('Memory', 'memory'),
  ]);
}

function objectiveOf({ objectiveValue: { name, before, after } }: MigrationPlan): string {
  if (name === 'imbalance') return '';
  return formatTable([
    ['Objective', 'Before', 'After'],
    [name, ...[before, after].map((value) => String(Number(value.toPrecision(6))))],
  ]);
}

export function formatMoves({
  migrations,
  peak,
}: Pick<MigrationPlan, 'migrations'> & Partial<Pick<MigrationPlan, 'peak'>>): string {
  if (migrations.length === 0) return '';
  const steps = new Map(migrations.map(({ id, step }, at) => [id ?? String(at + 1), step]));
  const anyWaits = migrations.some(({ after }) => after.length > 0);
  const waits = (cell: string) => (anyWaits ? [cell] : []);
  return formatTable([
    [
      'Step',
      ...waits('After'),
      'Workload',
      'Name',
      'From',
      'To',
      ...(peak ? [] : ['Gain']),
      'Memory to copy',
      'Disk to copy',
    ],
    ...migrations
      .map(withNames)
      .map((move) => [
        String(move.step),
        ...waits([...new Set(move.after.map((id) => steps.get(id)))].join(', ') || '-'),
        move.workloadId,
        move.workloadName,
        move.fromNodeName,
        move.toNodeName,
        ...(peak ? [] : [formatFigure(move.gain)]),
        move.memoryMiB > 0 ? formatMiB(move.memoryMiB, 'up') : '-',
        move.diskGiB > 0 ? formatGiB(move.diskGiB, 'up') : '-',
      ]),
  ]);
}

function strandedOf({ stranded }: MigrationPlan): string {
  if (stranded.length === 0) return '';
  return formatTable([
    ['Stranded', 'Node', 'Code', 'Why'],
    ...sortedRows(
      stranded.map((one) => [workloadNameIn(one), nodeNameIn(one), one.code, one.reason]),
    ),
  ]);
}

/** An evacuation passes over only what it strands, and that has a table already. */
function passedOverOf({ kind, rejections }: MigrationPlan): string {
  return kind === 'EVACUATE' ? '' : formatRejections(rejections, 'Workloads');
}

/** What each step is for. The table has what it copies. */
function reasonsOf({ migrations }: MigrationPlan): string {
  const byStep = new Map(
    migrations.map(({ step, rationale }) => [step, rationale.replace(/ It copies .*/, '')]),
  );
  return [...byStep].map(([step, reason]) => oneLine(`${step}. ${reason}`)).join('\n');
}

export function formatMigrations(plan: MigrationPlan): string {
  // A plan that lowers the peak has said so in its summary, and the imbalance would only distract.
  const figures = plan.peak
    ? [formatBars, formatMoves, reasonsOf]
    : [objectiveOf, imbalanceOf, formatBars, formatMoves];
  const tables = [...figures, strandedOf, passedOverOf];
  return paragraphs(oneLine(plan.summary), ...tables.map((table) => table(plan)));
}
