import { existsSync } from 'node:fs';
import { readFile, realpath, stat } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { dirname, isAbsolute, resolve as resolvePath } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import * as sdk from '@berth/sdk';
import { resolve as resolveModule } from 'import-meta-resolve';
import semver from 'semver';
import { lendSdk } from './sdk-hook.js';

const { BerthError, messageOf, parseInput, QUESTIONS, SDK_VERSION, z } = sdk;

const method = z.custom((value) => typeof value === 'function', 'must be a function');

const isJsonSchema = (value: unknown) =>
  !(value instanceof z.ZodType) &&
  (value as { type?: unknown } | null | undefined)?.type === 'object';

const extension = z.looseObject({
  name: z.string().regex(/^[\w.@/-]+$/, 'must be made of letters, digits and - _ . @ /'),
  description: z.string().optional(),
  options: z
    .custom(
      (value) => value instanceof z.ZodType || isJsonSchema(value),
      'must be a zod schema, or a JSON Schema of type "object"',
    )
    .optional(),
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

function nearestManifest(path: string): string[] {
  const folder = dirname(path);
  if (folder === path) return [];
  const manifest = resolvePath(folder, 'package.json');
  return existsSync(manifest) ? [manifest] : nearestManifest(folder);
}

/** Makes a reload find a changed entry file, or a changed package.json, where many keep their version. */
async function pastCaches(url: URL): Promise<string> {
  const entry = await realpath(url);
  const files = [entry, ...nearestManifest(entry)];
  // CommonJS is cached by its path, whatever the URL.
  for (const file of files) delete createRequire(import.meta.url).cache[file];
  const times = await Promise.all(files.map(async (file) => (await stat(file)).mtimeMs));
  return new URL(`?changed=${times.join('-')}`, url).href;
}

async function locate(specifier: string, folder: string | undefined): Promise<string> {
  if (folder === undefined) return specifier;
  const isPath = specifier.startsWith('.') || isAbsolute(specifier);
  const url = new URL(
    isPath
      ? pathToFileURL(resolvePath(folder, specifier))
      : resolveModule(specifier, pathToFileURL(`${folder}/`).href),
  );
  const found = await stat(url);
  return found.isDirectory() ? locateInPackage(fileURLToPath(url)) : pastCaches(url);
}

async function locateInPackage(folder: string): Promise<string> {
  const manifest = await readFile(resolvePath(folder, 'package.json'), 'utf8');
  const {
    name,
    exports,
    main = 'index.js',
  } = JSON.parse(manifest) as { name?: string; exports?: unknown; main?: string };
  // Inside its own folder, a package's name leads to its `exports`.
  return locate(name && exports ? name : resolvePath(folder, main), folder);
}

/** An option that the schema does not name is a typo, unless the schema says otherwise. */
function withZodOptions<Entry extends sdk.Extension>(entry: Entry): Entry {
  if (!isJsonSchema(entry.options)) return entry;
  try {
    const options = z.fromJSONSchema({ additionalProperties: false, ...(entry.options as object) });
    return Object.create(entry, { options: { value: options } }) as Entry;
  } catch (error) {
    throw new Error(
      `the options of "${entry.name}" are no JSON Schema that Berth can use: ${messageOf(error)}`,
      { cause: error },
    );
  }
}

/** Imports a plugin by npm name or path, from `folder` or else from Berth's own dependencies. */
export async function loadPlugin(specifier: string, folder?: string): Promise<sdk.Plugin> {
  try {
    if (folder !== undefined) lendSdk();
    const { default: exported } = (await import(await locate(specifier, folder))) as {
      default?: sdk.Plugin | sdk.PluginFactory;
    };
    const plugin = typeof exported === 'function' ? exported(sdk) : exported!;
    if (plugin instanceof Promise) {
      plugin.catch(() => {});
      throw new Error('its default export must not be async; use await at the top of the module');
    }
    parseInput(pluginSchema, plugin, 'default export');
    const { strategies, filters, connectors } = plugin;
    return {
      ...plugin,
      strategies: strategies?.map(withZodOptions),
      filters: filters?.map(withZodOptions),
      connectors: connectors?.map(withZodOptions),
    };
  } catch (error) {
    const message = `The plugin ${specifier} cannot be loaded: ${messageOf(error)}`;
    throw new BerthError('BAD_USER_INPUT', message, 'plugins', { cause: error });
  }
}
