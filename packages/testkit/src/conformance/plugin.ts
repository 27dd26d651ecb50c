import * as sdk from '@berth/sdk';
import { checkConnector, type ConnectorSettings } from './connector.js';
import { checkFilter, checkStrategy, type SeededSettings } from './pure.js';
import type { CheckResult } from './result.js';

export interface PluginSettings extends SeededSettings, ConnectorSettings {
  /** The name of the one strategy, filter or connector to check. */
  readonly only?: string;
}

/** Runs the suites on all that a plugin defines. `options` go to each extension that takes any. */
export async function checkPlugin(
  exported: sdk.Plugin | sdk.PluginFactory,
  settings: PluginSettings = {},
): Promise<CheckResult[]> {
  const plugin = typeof exported === 'function' ? exported(sdk) : exported;
  const { strategies = [], filters = [], connectors = [] } = plugin;
  const suites = [
    ...strategies.map((extension) => ({ extension, run: checkStrategy.bind(null, extension) })),
    ...filters.map((extension) => ({ extension, run: checkFilter.bind(null, extension) })),
    ...connectors.map((extension) => ({ extension, run: checkConnector.bind(null, extension) })),
  ];
  if (suites.length === 0)
    throw sdk.badInput(
      plugin.name,
      'defines nothing to check; list its strategies, filters or connectors',
    );
  const chosen = suites.filter(({ extension: { name } }) => name === (settings.only ?? name));
  if (chosen.length === 0) {
    const names = suites.map(({ extension }) => extension.name).join(', ');
    throw sdk.badInput(plugin.name, `defines no "${settings.only}"; use one of ${names}`);
  }

  // Options that nothing takes are refused, not dropped.
  const hasTaker = chosen.some(({ extension }) => extension.options);
  const results: CheckResult[] = [];
  for (const { extension, run } of chosen) {
    const options = extension.options || !hasTaker ? settings.options : undefined;
    results.push(...(await run({ ...settings, options })));
  }
  return results;
}
