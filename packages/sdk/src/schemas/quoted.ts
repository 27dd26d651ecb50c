// Templates, spreadsheets and `${NAME}` all give numbers as text.
import type { z } from 'zod';

type Path = readonly PropertyKey[];
type Container = Record<PropertyKey, unknown>;

/** Text in a place where the schema asks for a number or a boolean. */
interface Quoted {
  readonly path: Path;
  readonly text: string;
  readonly expected: string;
}

const NUMBER = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;
const BOOLEAN = /^(true|false)$/i;

const AMBIGUITIES: readonly (readonly [RegExp, string])[] = [
  [
    /^[+-]?\d[\d.]*(,[\d.]+)+$/,
    'has a comma, which may set off thousands or decimals; write it as in 1024 or 1.5',
  ],
  [/^[+-]?\d{1,3}([\s_'’.]\d{3})+(\.\d+)?$/, 'has its digits in groups; write it as in 1048576'],
  [
    /^[+-]?\d[\d.,]*\s*[\p{L}%]+$/u,
    'has a unit, which Berth does not convert; give the bare number, in the unit that the key names',
  ],
];

function valueAt(root: unknown, path: Path): unknown {
  return path.reduce(
    (value, key) => (Object.hasOwn(Object(value), key) ? (value as Container)[key] : undefined),
    root,
  );
}

function quotedIn(issue: z.core.$ZodIssue, root: unknown, parent: Path = []): Quoted[] {
  const path = [...parent, ...issue.path];
  if (issue.code === 'invalid_union')
    return issue.errors.flat().flatMap((inner) => quotedIn(inner, root, path));
  if (issue.code !== 'invalid_type' || !['number', 'int', 'boolean'].includes(issue.expected))
    return [];
  const text = valueAt(root, path);
  return typeof text === 'string' ? [{ path, text: text.trim(), expected: issue.expected }] : [];
}

function meaningOf({ text, expected }: Quoted): number | boolean | undefined {
  if (expected === 'boolean') return BOOLEAN.test(text) ? /^t/i.test(text) : undefined;
  return NUMBER.test(text) ? Number(text) : undefined;
}

/** Copies only the containers that lead to `path`, each once, since the input is the caller's. */
function withValue(root: unknown, path: Path, value: unknown, copies: Set<unknown>): unknown {
  if (path.length === 0) return value;
  const fresh = () => (Array.isArray(root) ? [...(root as unknown[])] : { ...(root as object) });
  const copy = (copies.has(root) ? root : fresh()) as Container;
  copies.add(copy);
  copy[path[0]!] = withValue(copy[path[0]!], path.slice(1), value, copies);
  return copy;
}

/**
 * Parses `value`, reading "4" as 4 and "true" as true wherever `schema` refuses the text and asks for
 * one. A password of digits is accepted as text, and so stays text. Also gives the input as so read.
 */
export function parseUnquoted<Output>(
  schema: z.ZodType<Output>,
  value: unknown,
  context?: z.core.ParseContext<z.core.$ZodIssue>,
): { input: unknown; result: z.ZodSafeParseResult<Output> } {
  const result = schema.safeParse(value, context);
  if (result.success) return { input: value, result };
  const copies = new Set<unknown>();
  let input = value;
  for (const quoted of result.error.issues.flatMap((issue) => quotedIn(issue, value))) {
    const meaning = meaningOf(quoted);
    if (meaning !== undefined) input = withValue(input, quoted.path, meaning, copies);
  }
  return input === value ? { input, result } : parseUnquoted(schema, input, context);
}

/** Says why, if the issue is about text that looks like a number and cannot be taken for one. */
export function explainAmbiguity(issue: z.core.$ZodIssue, input: unknown): z.core.$ZodIssue {
  for (const { path, text, expected } of quotedIn(issue, input)) {
    // Where text is one of the forms, such as a duration, the schema's own message lists them.
    const hasOtherForms = issue.code === 'invalid_union' && path.length === issue.path.length;
    const known = hasOtherForms ? AMBIGUITIES.slice(0, -1) : AMBIGUITIES;
    const [, message] = known.find(([pattern]) => pattern.test(text)) ?? [];
    if (message && expected !== 'boolean') return { code: 'custom', path: [...path], message };
  }
  return issue;
}
