import { existsSync } from 'node:fs';
import { stat } from 'node:fs/promises';
import { isAbsolute, join, resolve } from 'node:path';

/** A file, a package's folder, or else the name of a package that is installed here. */
export async function locatePlugin(written: string): Promise<string> {
  const path = resolve(written);
  const found = await stat(path).catch(() => undefined);
  if (!found && (written.startsWith('.') || isAbsolute(written) || /\.[cm]?[jt]s$/.test(written))) {
    throw new Error(`There is no file or folder ${path}.`);
  }
  if (found?.isDirectory() && !existsSync(join(path, 'package.json'))) {
    throw new Error(`${written} is no package; name the plugin's file.`);
  }
  return found ? path : written;
}
