import { InvalidArgumentError } from 'commander';

const MAX_PORT = 65_535;

export const DECIMAL = /^(\d+\.?\d*|\.\d+)$/;

/** A number of 0 or more. `example` shows what the whole flag wants. */
export function parseAmount(written: string, example = '2 or 0.5'): number {
  const text = written.trim();
  if (/\d,\d/.test(text)) {
    throw new InvalidArgumentError(
      'A comma could mark decimals or thousands; write 1.5 with a point, and 1500 with nothing.',
    );
  }
  if (text.startsWith('-')) throw new InvalidArgumentError('It must not be negative.');
  if (!DECIMAL.test(text) || !Number.isFinite(Number(text))) {
    throw new InvalidArgumentError(`Write it like ${example}.`);
  }
  return Number(text);
}

export function parseFraction(written: string): number {
  const fraction = parseAmount(written, '0.3');
  if (fraction <= 1) return fraction;
  throw new InvalidArgumentError('Give a fraction from 0 to 1, such as 0.3 for 30%.');
}

/** The parser carries its range, which the reference shows. */
export function wholeNumberParser(min: number, max: number) {
  const parse = (written: string): number => {
    const value = /^\d+$/.test(written.trim()) ? Number(written) : NaN;
    if (value >= min && value <= max) return value;
    throw new InvalidArgumentError(`Give a whole number from ${min} to ${max}.`);
  };
  return Object.assign(parse, { min, max });
}

export const parsePort = wholeNumberParser(0, MAX_PORT);
