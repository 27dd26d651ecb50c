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

export function loadRegistry(sources: PluginSources): Promise<Registry> {
  return load(BUILT_IN_PLUGINS, sources);
}

/** For a thread that only decides. It starts sooner and takes less memory. */
export function loadStrategies(sources: PluginSources): Promise<Registry> {
  return load(BUILT_IN_STRATEGIES, sources);
}

async function load(
  builtInNames: readonly string[],
  { specifiers, folder, containment = containmentSchema.parse({}), withheld = [] }: PluginSources,
): Promise<Registry> {
  const builtIn = builtInNames.map(async (name) => ({ plugin: await loadPlugin(name) }));
  const contained = specifiers.map(async (specifier) => {
    const plugin = await loadPlugin(specifier, folder);
    return {
      plugin,
      pool: new PluginPool({
        specifier,
        folder,
        version: plugin.version,
        memoryMiB: containment.memoryMiB,
        withheld,
      }),
    };
  });
  return new Registry(await Promise.all([...builtIn, ...contained]), containment);
}
