// The plugins that `--plugin` adds to the configuration's, for one command.
import { resolve } from 'node:path';
import { loadRegistry, type Registry, type Setup } from '@berth/host';
import { Option } from 'commander';
import { listCollector } from '../flags/collectors.js';
import { parseText } from '../flags/shared.js';

export interface PluginFlags {
  readonly plugin?: readonly string[];
}

export function pluginOption(): Option {
  return new Option(
    '--plugin <plugin>',
    "a path or a package's name, to load here beside the configuration's plugins; repeatable",
  ).argParser(listCollector(parseText));
}

export async function registryWith(
  { registry, pluginSources }: Setup,
  { plugin: added = [] }: PluginFlags,
): Promise<Registry> {
  if (added.length === 0) return registry;
  const { specifiers, folder } = pluginSources;
  const fromHere = added.map((name) => (name.startsWith('.') ? resolve(name) : name));
  const listed = specifiers.map((name) => (name.startsWith('.') ? resolve(folder, name) : name));
  return loadRegistry({ ...pluginSources, specifiers: [...new Set([...listed, ...fromHere])] });
}
