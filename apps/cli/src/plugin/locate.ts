import { readFile, stat } from 'node:fs/promises';
import { isAbsolute, join, resolve } from 'node:path';
import { messageOf } from '@berth/sdk';

/** What `loadPlugin` takes. */
export interface PluginSource {
  readonly specifier: string;
  readonly folder: string;
}

/** A file, a package's folder, or else the name of a package that is installed here. */
export async function locatePlugin(written: string): Promise<PluginSource> {
  const path = resolve(written);
  const found = await stat(path).catch(() => undefined);
  if (!found && (written.startsWith('.') || isAbsolute(written) || /\.[cm]?[jt]s$/.test(written))) {
    throw new Error(`There is no file or folder ${path}.`);
  }
  if (!found?.isDirectory()) return { specifier: found ? path : written, folder: process.cwd() };

  let manifest: { name?: string; exports?: unknown; main?: string };
  try {
    manifest = JSON.parse(await readFile(join(path, 'package.json'), 'utf8')) as typeof manifest;
  } catch (error) {
    throw new Error(`${written} is no package; name the plugin's file. ${messageOf(error)}`);
  }
  // Inside its own folder, a package's name leads to its `exports`.
  const { name, exports, main = 'index.js' } = manifest;
  return { specifier: name && exports ? name : resolve(path, main), folder: path };
}
