// A decision as text for people.
import type { Reservation } from '@berth/client';
import { formatGiB, nodeNameIn, withNames, type Placement } from '@berth/engine';
import { formatRejections } from '../decide/rejections.js';
import { formatTable, nameAndId, paragraphs } from '../output.js';
import type { Decision, ReservedPlacement } from './decision.js';

const SCORE_DECIMALS = 5;

const formatScore = (score: number) => score.toFixed(SCORE_DECIMALS);
const brief = (value: number) => String(Number(value.toPrecision(3)));

function rankingOf({ candidates, candidateCount, terms }: Placement): string {
  const table = formatTable([
    ['Rank', 'Node', 'Score', ...terms.map(({ name, weight }) => `${name} x${brief(weight)}`)],
    ...candidates.map((candidate, position) => [
      String(position + 1),
      nodeNameIn(candidate),
      formatScore(candidate.score),
      ...candidate.terms.map(({ points, value }) => `${formatScore(points)} (${value.toFixed(3)})`),
    ]),
  ]);
  const hidden = candidateCount - candidates.length;
  return hidden > 0 ? `${table}\nand ${hidden} more; --top ${candidateCount} shows all` : table;
}

function storageOf({ disks }: Placement): string {
  return disks
    .map(({ sizeGiB, storageId }) => `${formatGiB(sizeGiB, 'up')} on ${storageId ?? 'any storage'}`)
    .join(', ');
}

function templateOf(placement: Placement): string {
  const { templateId, templateNodeName } = withNames(placement);
  return [templateId, templateNodeName].filter((part) => part !== null).join(' on ');
}

function describeReservation({ id, status, expiresAt }: Reservation): string {
  if (expiresAt === null) return `${id}, ${status}`;
  return `${id}, ${status} ${status === 'EXPIRED' ? 'since' : 'until'} ${expiresAt}`;
}

/** What to do with a placement, less the parts that it does not have. */
function factsOf(placement: ReservedPlacement): [label: string, value: string][] {
  const facts = {
    Workload: placement.workload,
    Node: nameAndId(nodeNameIn(placement), placement.nodeId),
    Score: formatScore(placement.score),
    Storage: storageOf(placement),
    Template: templateOf(placement),
    Reservation: placement.reservation ? describeReservation(placement.reservation) : '',
  };
  return Object.entries(facts).filter(([, value]) => value !== '');
}

function batchTableOf(placements: readonly ReservedPlacement[]): string {
  const rows = placements.map(factsOf);
  const head = rows[0]!.map(([label]) => label);
  return formatTable([head, ...rows.map((facts) => facts.map(([, value]) => value))]);
}

/** A batch gets one row a workload, and its rankings only with `rankEach`. */
export function formatDecision(decision: Decision, rankEach: boolean): string {
  const { placements, nearestMiss, id } = decision;
  const sections: string[] = [];
  if (placements.length === 1) {
    sections.push(rankingOf(placements[0]!), formatTable(factsOf(placements[0]!)));
  } else if (placements.length > 1) {
    if (rankEach) sections.push(...placements.map((one) => `${one.workload}\n${rankingOf(one)}`));
    sections.push(batchTableOf(placements));
  }

  const conclusion = [
    ...placements.flatMap(({ workload, compromises }) =>
      compromises.map((compromise) => `Compromise for ${workload}: ${compromise}`),
    ),
    nearestMiss && `Nearest miss: ${nearestMiss.message}`,
    decision.summary,
    id === null ? placements.length > 0 && 'Nothing is held.' : `Stored as decision ${id}.`,
  ];
  sections.push(
    formatRejections(decision.rejections, 'Nodes'),
    conclusion.filter(Boolean).join('\n'),
  );
  return paragraphs(...sections);
}
