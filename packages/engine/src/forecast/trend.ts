// A straight line through daily figures, by the Theil-Sen estimator, which a few odd days do not bend.

export interface Point {
  /** Days from today, so 0 or less. */
  readonly day: number;
  readonly value: number;
}

export interface Line {
  /** Its value today. */
  readonly level: number;
  readonly perDay: number;
}

/** The standard normal quantile for a two-sided 95% interval. */
const Z = 1.96;
/** It is the busy days that run out first, so a line runs along the upper part of the figures. */
const BUSY_SHARE = 0.75;

const ascending = (values: readonly number[]) => Float64Array.from(values).sort();

function quantile(sorted: Float64Array, share: number): number {
  return sorted[Math.round(Math.min(1, Math.max(0, share)) * (sorted.length - 1))]!;
}

function slopesOf(points: readonly Point[]): Float64Array {
  return ascending(
    points.flatMap((a, at) =>
      points.slice(at + 1).map((b) => (b.value - a.value) / (b.day - a.day)),
    ),
  );
}

function lineOf(points: readonly Point[], perDay: number, share: number): Line {
  const levels = ascending(points.map(({ day, value }) => value - perDay * day));
  return { level: quantile(levels, share), perDay };
}

/**
 * The likeliest line, and the steepest and the flattest that are plausible. Sen's interval assumes
 * that days are independent, and real growth comes in spurts, so the range also covers the pace of
 * each half of the history. `points` are oldest first, and at least four.
 */
export function trendOf(points: readonly Point[]) {
  const { length } = points;
  const slopes = slopesOf(points);
  const reach =
    (Z * Math.sqrt((length * (length - 1) * (2 * length + 5)) / 18)) / (2 * slopes.length);
  const halves = [points.slice(0, length >> 1), points.slice(length >> 1)];
  const paces = [
    quantile(slopes, 0.5 - reach),
    quantile(slopes, 0.5 + reach),
    ...halves.map((half) => quantile(slopesOf(half), 0.5)),
  ];
  // Where the load stands now is told by the recent days, whatever steps came before them.
  const recent = points.slice(-14);
  return {
    isGrowing: paces[0]! > 0,
    likely: lineOf(recent, quantile(slopes, 0.5), BUSY_SHARE),
    steep: lineOf(recent, Math.max(...paces), 1),
    flat: lineOf(recent, Math.min(...paces), 0.5),
  };
}
