import { containmentSchema, type Containment } from './config.js';
import { PluginPool } from './containment/plugin-pool.js';
import { BUILT_IN_PLUGINS, BUILT_IN_STRATEGIES } from './defaults.js';
import { loadPlugin } from './load-plugin.js';
import { Registry } from './registry.js';

/** The configuration's plugins, in a form that another thread can load too. */
export interface PluginSources {
  readonly specifiers: readonly string[];
  readonly folder: string;
  readonly containment?: Containment;
  /** The variables that the clusters are configured with, which may hold their credentials. */
  readonly withheld?: readonly string[];
}

/** For a thread that only decides. It starts sooner and takes less memory. */
export function loadStrategies(sources: PluginSources): Promise<Registry> {
  return loadRegistry(sources, BUILT_IN_STRATEGIES);
}

export async function loadRegistry(
  { specifiers, folder, containment = containmentSchema.parse({}), withheld = [] }: PluginSources,
  builtInNames = BUILT_IN_PLUGINS,
): Promise<Registry> {
  const builtIn = builtInNames.map(async (name) => ({ plugin: await loadPlugin(name) }));
  const contained = specifiers.map(async (specifier) => {
    const plugin = await loadPlugin(specifier, folder);
    const { memoryMiB } = containment;
    const launch = { specifier, folder, version: plugin.version, memoryMiB, withheld };
    return { plugin, pool: new PluginPool(launch) };
  });
  return new Registry(await Promise.all([...builtIn, ...contained]), containment);
}
