import { parseUnquoted, type Extension } from '@berth/sdk';
import type { Catalog } from './catalog.js';
import { DEFAULT_STRATEGIES } from './defaults.js';
import type { Registry } from './registry.js';

type Written = Record<string, unknown>;

/** The policy has not been checked yet, so any part of it may be missing or no object. */
const asObject = (value: unknown) => Object(value) as Written;

function typeOptionsIn(holder: Written, catalog: Catalog<Extension>, name: unknown): void {
  const schema = typeof name === 'string' ? catalog.byName.get(name)?.options : undefined;
  if (schema && holder['options'])
    holder['options'] = parseUnquoted(schema, holder['options']).input;
}

/**
 * Takes the quotes off the numbers in the options of a policy's strategies and filters, in place.
 * A policy is stored with these as they are written, and "2" must not make it another than 2 does.
 */
export function typeOptions({ strategies, filters }: Registry, policy: Written): void {
  for (const [name, usual] of Object.entries(DEFAULT_STRATEGIES)) {
    const section = asObject(policy[name]);
    const fallback = asObject(section['fallback']);
    typeOptionsIn(section, strategies, section['strategy'] ?? usual);
    typeOptionsIn(fallback, strategies, fallback['name']);
  }
  for (const filter of Object.values(asObject(policy['filters'])).map(asObject))
    typeOptionsIn(filter, filters, filter['name']);
}
