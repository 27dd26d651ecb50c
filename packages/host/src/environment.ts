import { badInput, type z } from '@berth/sdk';

export type Environment = Readonly<Record<string, string | undefined>>;

/**
 * Replaces `${NAME}` in every string; `$${NAME}` stays as `${NAME}`. It runs after parsing, so a
 * value can never change the file's structure.
 */
export function expandEnvironment(value: unknown, env: Environment, field = ''): unknown {
  if (typeof value === 'string') {
    return value.replace(/\$(\$?)\{(\w+)\}/g, (_, escaped: string, name: string) => {
      if (escaped) return `\${${name}}`;
      const replacement = Object.hasOwn(env, name) ? env[name] : undefined;
      if (replacement === undefined) throw badInput(field, `set the environment variable ${name}`);
      return replacement;
    });
  }
  if (Array.isArray(value)) {
    return value.map((item, position) => expandEnvironment(item, env, `${field}[${position}]`));
  }
  if (typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [
      key,
      expandEnvironment(item, env, field === '' ? key : `${field}.${key}`),
    ]),
  );
}

type Path = readonly PropertyKey[];
type Container = Record<PropertyKey, unknown>;

export const valueAt = (root: unknown, path: Path) =>
  path.reduce((value, key) => (value as Container | null | undefined)?.[key], root);

function asType(text: string, expected: string): unknown {
  if (expected === 'boolean') return /^(true|false)$/i.test(text) ? /^t/i.test(text) : text;
  const isNumber = ['number', 'int'].includes(expected) && /^-?\d+(\.\d+)?$/.test(text);
  return isNumber ? Number(text) : text;
}

/**
 * Turns what a lone `${NAME}` filled into a number or a boolean, in place, where `schema` refuses
 * text and asks for one. A password of digits is accepted as text, and so stays text.
 */
export function typeVariables(
  schema: z.ZodType | undefined,
  expanded: unknown,
  written: unknown,
): void {
  for (const issue of schema?.safeParse(expanded).error?.issues ?? []) {
    const [source, text] = [valueAt(written, issue.path), valueAt(expanded, issue.path)];
    const isVariable = typeof source === 'string' && /^\$\{\w+\}$/.test(source);
    if (issue.code !== 'invalid_type' || !isVariable || typeof text !== 'string') continue;
    const parent = valueAt(expanded, issue.path.slice(0, -1)) as Container;
    if (issue.path.length > 0) parent[issue.path.at(-1)!] = asType(text.trim(), issue.expected);
  }
}
