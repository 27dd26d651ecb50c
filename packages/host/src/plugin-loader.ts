import { containmentSchema, type Containment } from './config.js';
import { PluginPool } from './containment/plugin-pool.js';
import { BUILT_IN_PLUGINS } from './defaults.js';
import { loadPlugin } from './load-plugin.js';
import { Registry } from './registry.js';

/** The configuration's plugins, in a form that another thread can load too. */
export interface PluginSources {
  readonly specifiers: readonly string[];
  readonly folder: string;
  readonly containment?: Containment;
}

export async function loadRegistry({
  specifiers,
  folder,
  containment = containmentSchema.parse({}),
}: PluginSources): Promise<Registry> {
  const builtIn = BUILT_IN_PLUGINS.map(async (name) => ({ plugin: await loadPlugin(name) }));
  const contained = specifiers.map(async (specifier) => {
    const plugin = await loadPlugin(specifier, folder);
    return {
      plugin,
      pool: new PluginPool({
        specifier,
        folder,
        version: plugin.version,
        memoryMiB: containment.memoryMiB,
      }),
    };
  });
  return new Registry(await Promise.all([...builtIn, ...contained]), containment);
}
