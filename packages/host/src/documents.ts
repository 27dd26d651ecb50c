import { constants } from 'node:buffer';
import { readFile } from 'node:fs/promises';
import { extname } from 'node:path';
import { BerthError, messageOf } from '@berth/sdk';
import { legacyHookDecode } from '@exodus/bytes/encoding.js';
import { parseJson } from './json.js';
import { withoutFence } from './pasted.js';
import { parseYaml } from './yaml.js';

/** A file's text, whichever line ends and byte order mark it was saved with. */
export async function readText(path: string): Promise<string> {
  const bytes = await readFile(path);
  if (bytes.length > constants.MAX_STRING_LENGTH)
    throw new Error('it is larger than 512 MiB; if it is JSON, jq -c . takes out its indentation');
  // The YAML parser would take a lone CR for text.
  return withoutFence(legacyHookDecode(bytes).replace(/\r\n?/g, '\n'));
}

/** Reads a `.json` file as JSON and any other as YAML. Errors name the file and never quote it. */
export async function readDocument(path: string): Promise<unknown> {
  try {
    const text = await readText(path);
    if (text.trim() === '') return null;
    return extname(path).toLowerCase() === '.json' ? parseJson(text) : parseYaml(text);
  } catch (error) {
    throw new BerthError('BAD_USER_INPUT', `Cannot read ${path}: ${messageOf(error)}`);
  }
}

/** Runs `parse`, and names the file in any complaint about its content. */
export async function inFile<Result>(
  path: string,
  parse: () => Result | Promise<Result>,
): Promise<Result> {
  try {
    return await parse();
  } catch (error) {
    if (!(error instanceof BerthError)) throw error;
    throw new BerthError(error.code, `${path}: ${error.message}`, error.field, { cause: error });
  }
}
