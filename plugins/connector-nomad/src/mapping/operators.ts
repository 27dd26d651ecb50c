// The operators of Nomad's constraints.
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

/** RE2 has Go's syntax, and no job's pattern can make it take long. */
function patternMatcher(pattern: string) {
  try {
    const compiled = RE2JS.compile(pattern);
    return (left: string) => compiled.matcher(left).find();
  } catch {
    return undefined;
  }
}

/** The operators that fail when either side is missing. */
function comparison(operator: string, right: string): ((left: string) => boolean) | undefined {
  switch (operator) {
    case '=':
    case '==':
    case 'is':
      return (left) => left === right;
    case '<':
      return (left) => compare(left, right) < 0;
    case '<=':
      return (left) => compare(left, right) <= 0;
    case '>':
      return (left) => compare(left, right) > 0;
    case '>=':
      return (left) => compare(left, right) >= 0;
    case 'set_contains':
    case 'set_contains_all':
      return (left) => itemsOf(right).every((item) => itemsOf(left).includes(item));
    case 'set_contains_any':
      return (left) => itemsOf(right).some((item) => itemsOf(left).includes(item));
    case 'regexp':
      return patternMatcher(right);
    case 'version':
    case 'semver':
      return versionMatcher(right, operator === 'semver');
    default:
      return undefined;
  }
}

/** Undefined when the operator or its right side is not understood. */
export function matcherFor(operator: string, right: string | undefined): Matcher | undefined {
  if (operator === 'is_set') return (left) => left !== undefined;
  if (operator === 'is_not_set') return (left) => left === undefined;
  if (operator === '!=' || operator === 'not') return (left) => (left ?? '') !== (right ?? '');
  if (right === undefined) return () => false;
  const test = comparison(operator, right);
  return test && ((left) => left !== undefined && test(left));
}
