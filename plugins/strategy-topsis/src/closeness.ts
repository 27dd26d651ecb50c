// TOPSIS, after Hwang and Yoon, "Multiple Attribute Decision Making" (1981).
import type { Ranking } from '@berth/sdk';

/** Loads that differ by less than this are equal but for rounding. */
const FLOAT_NOISE = 1e-15;

/** Lower is better. It is rated as 1 + value, which keeps tiny loads from looking far apart. */
export interface Criterion {
  readonly name: string;
  readonly weight: number;
  readonly values: Float64Array;
}

/** What normalises and weights a criterion, given its extremes and its sum of (1 + value)². */
export function factorOf(
  weight: number,
  { best, worst, sumOfSquares }: { best: number; worst: number; sumOfSquares: number },
): number {
  // Scores are relative, so noise in an otherwise flat column would be blown up to 0 against 1.
  return worst - best <= FLOAT_NOISE ? 0 : weight / Math.sqrt(sumOfSquares);
}

function scaleOf({ weight, values }: Criterion) {
  let [best, worst, sumOfSquares] = [Infinity, -Infinity, 0];
  for (let position = 0; position < values.length; position++) {
    const value = values[position]!;
    best = Math.min(best, value);
    worst = Math.max(worst, value);
    sumOfSquares += (1 + value) ** 2;
  }
  return { best, worst, factor: factorOf(weight, { best, worst, sumOfSquares }) };
}

/**
 * Scores each candidate by its distance to the worst over the sum of its distances to the worst
 * and the best. A criterion's points are its share of the squared distance to the worst.
 */
export function closeness(criteria: readonly Criterion[], count: number): Ranking {
  const toBest = new Float64Array(count);
  const toWorst = new Float64Array(count);
  const terms = criteria.map((criterion) => {
    const { best, worst, factor } = scaleOf(criterion);
    const points = new Float64Array(count);
    for (let position = 0; position < count; position++) {
      const value = criterion.values[position]!;
      points[position] = (factor * (worst - value)) ** 2;
      toWorst[position]! += points[position]!;
      toBest[position]! += (factor * (value - best)) ** 2;
    }
    return { ...criterion, points };
  });

  const scores = new Float64Array(count);
  for (let position = 0; position < count; position++) {
    const squared = toWorst[position]!;
    if (squared === 0) continue;
    const score = Math.sqrt(squared) / (Math.sqrt(squared) + Math.sqrt(toBest[position]!));
    scores[position] = score;
    for (const { points } of terms) points[position] = (score * points[position]!) / squared;
  }
  return { scores, terms };
}
