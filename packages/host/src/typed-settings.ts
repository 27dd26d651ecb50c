import { policySchema } from '@berth/engine';
import type { Extension, z } from '@berth/sdk';
import type { Catalog } from './catalog.js';
import type { configSchema } from './config.js';
import { DEFAULT_STRATEGIES } from './defaults.js';
import type { Registry } from './registry.js';

type Path = readonly PropertyKey[];
type Container = Record<PropertyKey, unknown>;

const valueAt = (root: unknown, path: Path) =>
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

/** Gives `${NAME}` its type in the parts of a configuration that are checked later: policies and options. */
export function typeSettings(
  registry: Registry,
  config: z.output<typeof configSchema>,
  written: unknown,
): void {
  const type = (schema: z.ZodType | undefined, path: Path) =>
    typeVariables(schema, valueAt(config, path), valueAt(written, path));
  const typeOptions = (catalog: Catalog<Extension>, path: Path, nameKey: string, usual = '') => {
    const name = valueAt(config, [...path, nameKey]);
    type(catalog.byName.get(typeof name === 'string' ? name : usual)?.options, [
      ...path,
      'options',
    ]);
  };
  const typePolicy = (path: Path) => {
    type(policySchema, path);
    for (const [section, usual] of Object.entries(DEFAULT_STRATEGIES)) {
      typeOptions(registry.strategies, [...path, section], 'strategy', usual);
      typeOptions(registry.strategies, [...path, section, 'fallback'], 'name');
    }
    const filters = valueAt(config, [...path, 'filters']);
    for (const position of Array.isArray(filters) ? filters.keys() : [])
      typeOptions(registry.filters, [...path, 'filters', position], 'name');
  };

  typePolicy(['defaultPolicy']);
  for (const position of config.clusters.keys()) {
    typeOptions(registry.connectors, ['clusters', position], 'connector');
    typePolicy(['clusters', position, 'policy']);
  }
}
