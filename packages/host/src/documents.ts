import { readFile } from 'node:fs/promises';
import { extname } from 'node:path';
import { BerthError, messageOf } from '@berth/sdk';
import { legacyHookDecode } from '@exodus/bytes/encoding.js';
import { isPair, isScalar, LineCounter, parseDocument, visit } from 'yaml';

/** Keys whose values are text even when they look like numbers. */
const TEXT_KEY = /^(id|\w+Ids?|name|zone|tenant|group|storage|template|key|values?|password)$/;
const TEXT_MAP_KEY = /^(labels|nodeSelector)$/;

function parseYaml(text: string): unknown {
  const lineCounter = new LineCounter();
  // Pretty errors quote the source, which may hold a credential.
  const document = parseDocument(text, { lineCounter, merge: true, prettyErrors: false });
  const [problem] = document.errors;
  if (problem) {
    const { line, col } = lineCounter.linePos(problem.pos[0]);
    throw new Error(`${problem.message.replace(/: .*/s, '')} at line ${line}, column ${col}`);
  }

  // `id: 007` and `version: 1.10` mean what they spell, not 7 and 1.1.
  visit(document, {
    Scalar(role, scalar, ancestors) {
      if (role === 'key' || typeof scalar.value !== 'number') return;
      const [parent = '', key = ''] = ['', ...ancestors.filter(isPair)]
        .slice(-2)
        .map((pair) => (isPair(pair) && isScalar(pair.key) ? String(pair.key.value) : ''));
      if (TEXT_KEY.test(key) || TEXT_MAP_KEY.test(parent)) scalar.value = scalar.source;
    },
  });
  return document.toJS({ maxAliasCount: 1_000_000 });
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    // As above: drop the quoted source.
    throw new Error(messageOf(error).replace(/, .* is not valid JSON$/s, ' in the JSON'));
  }
}

/** Reads a `.json` file as JSON and any other as YAML. Errors name the file and never quote it. */
export async function readDocument(path: string): Promise<unknown> {
  try {
    const text = legacyHookDecode(await readFile(path));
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
