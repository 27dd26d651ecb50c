/** Returns a whole number from 0 up to, but not including, `limit`. */
export type Random = (limit: number) => number;

/** Marsaglia's xorshift32 with a fixed seed: whole-number arithmetic, so that decisions replay. */
export function seededRandom(): Random {
  let state = 2463534242 | 0;
  return (limit) => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 1) % limit;
  };
}
