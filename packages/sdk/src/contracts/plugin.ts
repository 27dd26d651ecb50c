import type { Connector } from './connector.js';
import type { Filter } from './filter.js';
import type { Strategy } from './strategy.js';

/** The default export of a plugin's package or file. */
export interface Plugin {
  readonly name: string;
  /** Stored with each decision. Change it whenever an answer could change. */
  readonly version: string;
  /** The SDK versions that it works with, as a semver range such as `^0.1.0`. */
  readonly sdk: string;
  readonly strategies?: readonly Strategy[];
  readonly filters?: readonly Filter[];
  readonly connectors?: readonly Connector[];
}

/** Gives a plugin its type. A plain object of the same shape works as well. */
export function definePlugin(plugin: Plugin): Plugin {
  return plugin;
}
