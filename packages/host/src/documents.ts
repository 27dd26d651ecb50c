import { readFile } from 'node:fs/promises';
import { extname } from 'node:path';
import { BerthError, messageOf } from '@berth/sdk';
import { legacyHookDecode } from '@exodus/bytes/encoding.js';
import { parseYaml } from './yaml.js';

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    // The message may quote the source, which may hold a credential, so only its position is kept.
    const offset = / JSON at position (\d+)( \(line \d+ column \d+\))?$/.exec(
      messageOf(error),
    )?.[1];
    const problem = 'the JSON is not valid; check its quotes, commas and brackets';
    if (offset === undefined) throw new Error(problem);
    const lines = text.slice(0, Number(offset)).split('\n');
    throw new Error(`at line ${lines.length}, column ${lines.at(-1)!.length + 1}, ${problem}`);
  }
}

/** Reads a `.json` file as JSON and any other as YAML. Errors name the file and never quote it. */
export async function readDocument(path: string): Promise<unknown> {
  try {
    // The YAML parser would take a lone CR for text.
    const text = legacyHookDecode(await readFile(path)).replace(/\r\n?/g, '\n');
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
