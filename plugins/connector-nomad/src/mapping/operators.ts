// The operators of Nomad's constraints.
import { labelOf, type Labels } from '@berth/sdk';
import { RE2JS } from 're2js';
import { versionMatcher } from './versions.js';

/** Judges a constraint's left side, which is undefined on a node that lacks it. */
export type Matcher = (left: string | undefined) => boolean;

const INTEGER = /^[-+]?\d+$/;
const DECIMAL = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;

/** As whole numbers, or else as decimals, or else byte by byte. */
function compare(left: string, right: string): number {
  if (INTEGER.test(left) && INTEGER.test(right)) return Number(BigInt(left) - BigInt(right));
  if (DECIMAL.test(left) && DECIMAL.test(right)) return Number(left) - Number(right);
  return Buffer.compare(Buffer.from(left), Buffer.from(right));
}

const itemsOf = (list: string) => list.split(',').map((item) => item.trim());
const isIn = (list: string) => (item: string) => itemsOf(list).includes(item);

/** RE2 has Go's syntax, and no job's pattern can make it take long. */
function patternMatcher(pattern: string) {
  try {
    const compiled = RE2JS.compile(pattern);
    return (left: string) => compiled.matcher(left).find();
  } catch {
    return undefined;
  }
}

const ALIASES: Labels = { '==': '=', is: '=', set_contains: 'set_contains_all' };

/** The operators that fail when either side is missing. */
const COMPARISONS = new Map<string, (right: string) => ((left: string) => boolean) | undefined>([
  ['=', (right) => (left) => left === right],
  ['<', (right) => (left) => compare(left, right) < 0],
  ['<=', (right) => (left) => compare(left, right) <= 0],
  ['>', (right) => (left) => compare(left, right) > 0],
  ['>=', (right) => (left) => compare(left, right) >= 0],
  ['set_contains_all', (right) => (left) => itemsOf(right).every(isIn(left))],
  ['set_contains_any', (right) => (left) => itemsOf(right).some(isIn(left))],
  ['regexp', patternMatcher],
  ['version', (right) => versionMatcher(right, false)],
  ['semver', (right) => versionMatcher(right, true)],
]);

/** Undefined when the operator or its right side is not understood. */
export function matcherFor(operator: string, right: string | undefined): Matcher | undefined {
  if (operator === 'is_set') return (left) => left !== undefined;
  if (operator === 'is_not_set') return (left) => left === undefined;
  if (operator === '!=' || operator === 'not') return (left) => (left ?? '') !== (right ?? '');
  if (right === undefined) return () => false;
  const test = COMPARISONS.get(labelOf(ALIASES, operator) ?? operator)?.(right);
  return test && ((left) => left !== undefined && test(left));
}
