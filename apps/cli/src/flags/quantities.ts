import { InvalidArgumentError } from 'commander';
import { parseAmount } from './numbers.js';

const MIB_PER_GIB = 1024;
const SIZE_EXAMPLE = '4GiB or 512MiB';
const DURATION_EXAMPLE = '90s, 10m, 2h or 1d';

/** Every spelling is binary: whoever orders a VM of "4 GB" expects 4096 MiB. */
const MIB_PER_UNIT = new Map(
  Object.entries({ k: 1 / 1024, m: 1, g: 1024, t: 1024 ** 2 }).flatMap(([prefix, mebibytes]) =>
    ['', 'i', 'b', 'ib'].map((suffix) => [prefix + suffix, mebibytes] as const),
  ),
);

const SECONDS_PER_UNIT = new Map(
  Object.entries({ '': 1, s: 1, m: 60, min: 60, h: 3600, d: 86_400 }),
);

function splitQuantity(written: string, example: string): { amount: number; unit: string } {
  const text = written.trim();
  const unit = /[a-z]*$/i.exec(text)![0];
  const amount = parseAmount(text.slice(0, text.length - unit.length), example);
  return { amount, unit: unit.toLowerCase() };
}

export function parseMiB(written: string): number {
  const { amount, unit } = splitQuantity(written, SIZE_EXAMPLE);
  if (unit === '') {
    throw new InvalidArgumentError(
      `A bare number could be MiB or GiB; add the unit, as in ${amount}MiB or ${amount}GiB.`,
    );
  }
  const scale = MIB_PER_UNIT.get(unit);
  if (scale === undefined) throw new InvalidArgumentError('Use the unit KiB, MiB, GiB or TiB.');
  return amount * scale;
}

export interface Disk {
  readonly sizeGiB: number;
  readonly storage?: string;
}

/** `SIZE` or `SIZE@STORAGE`. */
export function parseDisk(written: string): Disk {
  const at = written.indexOf('@');
  if (at === -1) return { sizeGiB: parseMiB(written) / MIB_PER_GIB };
  const storage = written.slice(at + 1).trim();
  if (storage === '')
    throw new InvalidArgumentError('Name a storage after the @, or leave it out.');
  return { ...parseDisk(written.slice(0, at)), storage };
}

export function parseSeconds(written: string): number {
  const { amount, unit } = splitQuantity(written, DURATION_EXAMPLE);
  const scale = SECONDS_PER_UNIT.get(unit);
  if (scale === undefined) throw new InvalidArgumentError(`Write it like ${DURATION_EXAMPLE}.`);
  return Math.round(amount * scale);
}
