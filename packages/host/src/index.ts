export type { Backend } from './backend.js';
export { PUSH_CONNECTOR } from './defaults.js';
export { readDocument } from './documents.js';
export { readInventoryFile } from './inventory-file.js';
export { loadPlugin } from './load-plugin.js';
export { loadRegistry, type PluginSources } from './plugin-loader.js';
export type { Registry } from './registry.js';
export * from './setup.js';
export type { Webhook } from './config.js';
