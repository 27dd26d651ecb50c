import type { Selection } from '@berth/engine';
import { InvalidArgumentError } from 'commander';
import { pairCollector, parseOptionValue } from '../flags/collectors.js';
import { parseAmount } from '../flags/numbers.js';
import { parseMiB, parseSeconds } from '../flags/quantities.js';
import { parseText } from '../flags/shared.js';
import type { Demand, Size } from './generate.js';

function positive(value: number): number {
  if (value > 0) return value;
  throw new InvalidArgumentError('It must be more than 0.');
}

export const parseRate = (written: string) => positive(parseAmount(written, '60'));

export const parseInterval = (written: string) => positive(parseSeconds(written));

export function parseLifetime(written: string): number {
  return written.trim().toLowerCase() === 'forever' ? Infinity : parseInterval(written);
}

/** `CORES:MEMORY`. */
export function parseSize(written: string): Size {
  const [cores, memory, ...rest] = written.split(':');
  if (memory === undefined || rest.length > 0)
    throw new InvalidArgumentError('Write it as CORES:MEMORY, such as 4:16GiB.');
  return { cpuCores: positive(parseAmount(cores!)), memoryMiB: positive(parseMiB(memory)) };
}

/** `CORES:MEMORY`, or `CORES:MEMORY:WEIGHT`. */
export function parseWeightedSize(written: string): Demand['mix'][number] {
  const [, size = written, weight = '1'] = /^([^:]*:[^:]*):([^:]*)$/.exec(written) ?? [];
  return { ...parseSize(size), weight: positive(parseAmount(weight)) };
}

export interface Contender extends Selection {
  /** As it was written, to tell two runs of one strategy apart. */
  readonly label: string;
}

/** `NAME`, `NAME:KEY=VALUE,KEY=VALUE` or `NAME:JSON`. */
export function parseContender(label: string): Contender {
  const colon = parseText(label).indexOf(':');
  if (colon === -1) return { label, name: label };
  const [name, written] = [label.slice(0, colon), label.slice(colon + 1).trim()];
  if (written.startsWith('{')) {
    const options = parseOptionValue(written);
    if (typeof options === 'string')
      throw new InvalidArgumentError('Its options are not valid JSON.');
    return { label, name, options };
  }
  const collect = pairCollector(parseOptionValue);
  return {
    label,
    name,
    options: written.split(',').reduce((pairs, pair) => collect(pair, pairs), {}),
  };
}
