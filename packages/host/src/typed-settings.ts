import { policySchema } from '@berth/engine';
import type { Extension, z } from '@berth/sdk';
import type { configSchema } from './config.js';
import { DEFAULT_STRATEGIES } from './defaults.js';
import { typeVariables, valueAt } from './environment.js';
import type { Catalog, Registry } from './registry.js';

/** Gives `${NAME}` its type in the parts of a configuration that are checked later: policies and options. */
export function typeSettings(
  registry: Registry,
  config: z.output<typeof configSchema>,
  written: unknown,
): void {
  type Path = readonly (string | number)[];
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
