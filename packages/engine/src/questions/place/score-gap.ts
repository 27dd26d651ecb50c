import { TIE_TOLERANCE } from '@berth/sdk';
import type { Candidate } from './scores.js';
import { verdictOf, type NodeVerdict } from '../verdict.js';
import { nodeNameIn } from '../../text/names.js';

const shown = (figure: number) => figure.toFixed(3);
const shownGap = (gap: number) => (gap < 0.0005 ? 'less than 0.001' : shown(gap));

/** `freeCpu` gives "free CPU". */
const inWords = (term: string) =>
  term
    .replace(/([a-z\d])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .replace(/\bcpu\b/g, 'CPU');

/** How a candidate of this rank stands to the one that got the workload. */
export function scoreGap(
  workload: string,
  own: Candidate,
  rank: number,
  chosen: Candidate,
): NodeVerdict {
  const subject = { workload, chosenNodeId: chosen.nodeId };
  const gap = chosen.score - own.score;
  const terms = own.terms.map(({ name, value, points }, at) => {
    const { value: chosenValue, points: chosenPoints } = chosen.terms[at]!;
    return { name, value, points, chosenValue, chosenPoints };
  });
  const figures = { rank, score: own.score, chosenScore: chosen.score, gap, terms };
  const verdict = (code: string, rest: string) => ({
    ...verdictOf(subject, code, `${nodeNameIn(own)} scored ${shown(own.score)}${rest}.`),
    ...figures,
  });

  if (own.nodeId === chosen.nodeId) return verdict('CHOSEN', ', and was chosen');
  if (gap <= TIE_TOLERANCE && gap >= -TIE_TOLERANCE && chosen.nodeId < own.nodeId)
    return verdict('TIE', `, as did ${nodeNameIn(chosen)}, and the lower id wins`);
  if (gap <= TIE_TOLERANCE)
    return verdict(
      'BATCH',
      ` against ${shown(chosen.score)} for ${nodeNameIn(chosen)}, and was left so that the batch fits`,
    );

  const [worst] = terms
    .filter(({ points, chosenPoints }) => points < chosenPoints)
    .toSorted((a, b) => b.chosenPoints - b.points - (a.chosenPoints - a.points));
  const blame = worst
    ? `; it lost most on ${inWords(worst.name)}, with ${shown(worst.points)} points against ${shown(worst.chosenPoints)}`
    : '';
  return verdict(
    'LOWER_SCORE',
    ` against ${shown(chosen.score)} for ${nodeNameIn(chosen)}, a gap of ${shownGap(gap)} that ranks it ${rank}${blame}`,
  );
}
