const QUANTITY = /^([+-]?)(?=\.?\d)(\d*)\.?(\d*)(?:([KMGTPE])i|[eE]([+-]?\d{1,3})|([numkMGTPE]))?$/;
const EXPONENTS = { n: -9, u: -6, m: -3, k: 3, M: 6, G: 9, T: 12, P: 15, E: 18 };

export const isQuantity = (text: string) => QUANTITY.test(text);

export const divideUp = (amount: bigint, divisor: bigint) =>
  (amount + (amount < 0n ? 1n - divisor : divisor - 1n)) / divisor;

/** A quantity in thousandths, rounded up as the API server rounds it. */
export function parseThousandths(text: string): bigint {
  const match = QUANTITY.exec(text);
  if (!match) throw new Error(`"${text}" is not a quantity such as 500m, 2 or 4Gi`);
  const [, sign, whole, fraction = '', binary, exponent, decimal] = match;
  const doublings = binary ? 10 * ('KMGTPE'.indexOf(binary) + 1) : 0;
  const digits = BigInt(`${sign}${whole}${fraction}`) << BigInt(doublings);
  const suffix = decimal ? EXPONENTS[decimal as keyof typeof EXPONENTS] : Number(exponent ?? 0);
  const power = suffix + 3 - fraction.length;
  return power >= 0 ? digits * 10n ** BigInt(power) : divideUp(digits, 10n ** BigInt(-power));
}

/** In base units, rounded up to thousandths: `250m` is 0.25 and `1Ki` is 1024. Throws if invalid. */
export function parseQuantity(text: string): number {
  const thousandths = parseThousandths(text);
  return thousandths % 1000n === 0n ? Number(thousandths / 1000n) : Number(thousandths) / 1000;
}
