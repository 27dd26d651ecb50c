import { isAbsolute, resolve as resolvePath } from 'node:path';
import { pathToFileURL } from 'node:url';
import {
  BerthError,
  messageOf,
  parseInput,
  QUESTIONS,
  SDK_VERSION,
  z,
  type Plugin,
} from '@berth/sdk';
import { resolve as resolveModule } from 'import-meta-resolve';
import semver from 'semver';
import { BUILT_IN_PLUGINS } from './defaults.js';
import { Registry } from './registry.js';

const method = z.custom((value) => typeof value === 'function', 'must be a function');

const extension = z.looseObject({
  name: z.string().regex(/^[\w.@/-]+$/, 'must be made of letters, digits and - _ . @ /'),
  description: z.string().optional(),
  options: z.instanceof(z.ZodType, { error: 'must be a zod schema' }).optional(),
});

const strategy = extension
  .extend(Object.fromEntries(QUESTIONS.map((question) => [question, method.optional()])))
  .refine(
    (given: Record<string, unknown>) => QUESTIONS.some((question) => given[question]),
    `answers nothing; give it one of the methods ${QUESTIONS.join(', ')}`,
  );

const pluginSchema = z.strictObject({
  name: z.string().min(1),
  version: z.string().min(1),
  sdk: z
    .string()
    .refine(
      (range) => semver.satisfies(SDK_VERSION, range),
      `must be a range that allows this Berth's SDK, ${SDK_VERSION}; use a release of the plugin made for it`,
    ),
  strategies: z.array(strategy).optional(),
  filters: z.array(extension.extend({ filter: method })).optional(),
  connectors: z.array(extension.extend({ connect: method })).optional(),
});

function locate(specifier: string, folder: string | undefined): string {
  if (folder === undefined) return specifier;
  if (specifier.startsWith('.') || isAbsolute(specifier)) {
    return pathToFileURL(resolvePath(folder, specifier)).href;
  }
  return resolveModule(specifier, pathToFileURL(`${folder}/`).href);
}

/** Imports a plugin by npm name or path, from `folder` or else from Berth's own dependencies. */
async function loadPlugin(specifier: string, folder?: string): Promise<Plugin> {
  try {
    const module = (await import(locate(specifier, folder))) as { default?: unknown };
    parseInput(pluginSchema, module.default, 'default export');
    return module.default as Plugin;
  } catch (error) {
    const message = `The plugin ${specifier} cannot be loaded: ${messageOf(error)}`;
    throw new BerthError('BAD_USER_INPUT', message, 'plugins', { cause: error });
  }
}

/** The configuration's plugins, in a form that another thread can load too. */
export interface PluginSources {
  readonly specifiers: readonly string[];
  readonly folder: string;
}

export async function loadRegistry({ specifiers, folder }: PluginSources): Promise<Registry> {
  const builtIn = BUILT_IN_PLUGINS.map((name) => loadPlugin(name));
  return new Registry(
    await Promise.all([
      ...builtIn,
      ...specifiers.map((specifier) => loadPlugin(specifier, folder)),
    ]),
  );
}
