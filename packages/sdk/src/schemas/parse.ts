import type { z } from 'zod';
import { BerthError } from '../errors.js';
import { explainAmbiguity, parseUnquoted } from './quoted.js';

const MAX_REPORTED_ISSUES = 5;

const TYPE_NAMES: Readonly<Record<string, string>> = {
  number: 'a finite number',
  int: 'a whole number',
  string: 'text',
  boolean: 'true or false',
  array: 'a list',
  object: 'an object',
  record: 'an object',
};

/** Never quotes the value: it could be a credential. */
function describeIssue(issue: z.core.$ZodRawIssue): string | undefined {
  switch (issue.code) {
    case 'invalid_type': {
      const expected = TYPE_NAMES[issue.expected] ?? issue.expected;
      return issue.input === undefined || (issue.input === null && issue.expected === 'string')
        ? `is missing; give ${expected}`
        : `must be ${expected}`;
    }
    case 'invalid_value':
      return `must be one of ${issue.values.map(String).join(', ')}`;
    case 'invalid_key':
      return `has a key that ${issue.issues[0]?.message ?? 'is not allowed'}`;
    case 'unrecognized_keys': {
      const known = Object.keys((issue.inst as z.ZodObject | undefined)?.shape ?? {});
      return `is not a known key; ${known.length > 0 ? `use ${known.join(', ')}` : 'remove it'}`;
    }
    case 'too_small':
      if (issue.origin !== 'number') return issue.minimum === 1 ? 'must not be empty' : undefined;
      return issue.inclusive
        ? `must be ${issue.minimum} or more`
        : `must be more than ${issue.minimum}`;
    case 'too_big':
      if (issue.origin === 'array') return `must have at most ${issue.maximum} entries`;
      return `must be at most ${issue.maximum}${issue.origin === 'string' ? ' characters' : ''}`;
    default:
      return undefined;
  }
}

/** YAML reads `{ token:abc }`, without its space, as one key. Only the name in it is safe to show. */
function nameIn(unknownKey: string): string {
  return unknownKey.replace(/[^\p{L}\p{N}_./$-].*/su, '…');
}

function fieldOf(issue: z.core.$ZodIssue, root: string): string {
  const path =
    issue.code === 'unrecognized_keys' ? [...issue.path, nameIn(issue.keys[0]!)] : issue.path;
  return path.reduce<string>((field, key) => {
    if (typeof key === 'number') return `${field}[${key}]`;
    return field === '' ? String(key) : `${field}.${String(key)}`;
  }, root);
}

/**
 * Checks `value`, or throws a `BAD_USER_INPUT` that names each field under `root` and its fix.
 * A number or a boolean may be in quotes.
 */
export function parseInput<Output>(schema: z.ZodType<Output>, value: unknown, root = ''): Output {
  const { input, result } = parseUnquoted(schema, value, { error: describeIssue });
  if (result.success) return result.data;

  // A misspelt key explains the missing one that it causes, so it goes first.
  const isUnknownKey = (issue: z.core.$ZodIssue) => Number(issue.code === 'unrecognized_keys');
  const issues = result.error.issues.toSorted((a, b) => isUnknownKey(b) - isUnknownKey(a));
  const reported = issues
    .slice(0, MAX_REPORTED_ISSUES)
    .map((issue) => explainAmbiguity(issue, input));
  const lines = reported.map((issue) =>
    [fieldOf(issue, root), issue.message].filter(Boolean).join(': '),
  );
  if (issues.length > lines.length) lines.push(`and ${issues.length - lines.length} more`);
  throw new BerthError('BAD_USER_INPUT', lines.join('\n'), fieldOf(reported[0]!, root));
}
