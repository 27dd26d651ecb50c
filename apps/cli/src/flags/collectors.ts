// Parsers for the flags that may be repeated.
import { InvalidArgumentError } from 'commander';
import { DECIMAL } from './numbers.js';

export function listCollector<Item>(parse: (written: string) => Item) {
  return (written: string, earlier: readonly Item[] = []): Item[] => [...earlier, parse(written)];
}

/** For `KEY=VALUE`. */
export function pairCollector<Value>(parse: (written: string) => Value) {
  return (written: string, earlier: Record<string, Value> = {}): Record<string, Value> => {
    const equals = written.indexOf('=');
    const key = written.slice(0, Math.max(0, equals)).trim();
    const value = written.slice(equals + 1).trim();
    if (key === '') throw new InvalidArgumentError('Write it as KEY=VALUE.');
    if (Object.hasOwn(earlier, key)) throw new InvalidArgumentError(`${key} is given twice.`);
    return { ...earlier, [key]: parse(value) };
  };
}

/** For labels, where `a=1,b=2` would be taken for one value and match no node. */
export function parseLabelValue(written: string): string {
  if (/,[^,=]+=/.test(written)) throw new InvalidArgumentError('Repeat the flag for each pair.');
  return written;
}

/** A number, other JSON, or else text. The strategy's schema judges the result. */
export function parseOptionValue(written: string): unknown {
  if (DECIMAL.test(written)) return Number(written);
  try {
    return JSON.parse(written);
  } catch {
    return written;
  }
}
