import { badInput } from '@berth/sdk';

export type Environment = Readonly<Record<string, string | undefined>>;

const VARIABLE = /\$(\$?)\{(\w+)\}/g;

/** The names of the variables that `value` mentions. */
export function variablesIn(value: unknown): string[] {
  return [...new Set(Array.from(JSON.stringify([value]).matchAll(VARIABLE), (match) => match[2]!))];
}

/**
 * Replaces `${NAME}` in every string; `$${NAME}` stays as `${NAME}`. It runs after parsing, so a
 * value can never change the file's structure.
 */
export function expandEnvironment(value: unknown, env: Environment, field = ''): unknown {
  if (typeof value === 'string') {
    return value.replace(VARIABLE, (_, escaped: string, name: string) => {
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
