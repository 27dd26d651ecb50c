/** Scores this close are a tie, which the lowest id wins. */
export const TIE_TOLERANCE = 1e-12;

/** Code-unit order, which unlike `localeCompare` is the same on every machine. */
export function compareIds(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

/** Absorbs float error in sums of sizes. As MiB, it is a tenth of a byte. */
export const PACKING_SLACK = 1e-7;
