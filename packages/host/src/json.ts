import { printParseErrorCode, visit } from 'jsonc-parser';
import { commaInNumberAt, pastedCauseOf, syntaxError, type Problem } from './pasted.js';

const PROBLEMS: Partial<Record<ReturnType<typeof printParseErrorCode>, string>> = {
  InvalidSymbol: 'this is not a JSON value; put text and keys in double quotes',
  InvalidNumberFormat: 'a number is not valid',
  UnexpectedEndOfNumber: 'a number is not valid',
  PropertyNameExpected: 'a key in double quotes is missing, or the comma before is one too many',
  ValueExpected: 'a value is missing, or the comma before is one too many',
  ColonExpected: 'a colon is missing',
  CommaExpected: 'a comma is missing',
  CloseBraceExpected: 'a closing } is missing; the file may be cut short',
  CloseBracketExpected: 'a closing ] is missing; the file may be cut short',
  EndOfFileExpected: 'more follows the end of the JSON value; keep one value',
  InvalidCommentToken: 'there is a comment, which JSON does not allow',
  UnexpectedEndOfString: 'a closing quote is missing',
  InvalidUnicode: 'a \\u needs four hexadecimal digits',
  InvalidEscapeCharacter: 'a backslash starts no known escape; write it twice',
  InvalidCharacter: 'text has a tab or another control character; escape it',
};

const NOT_VALID = 'the JSON is not valid; check its quotes, commas and brackets';

/** Whether the problem is only that the text stops: nothing follows it but a value that has begun. */
const stopsAt = (text: string, offset: number) =>
  /^("[^\n]*|[\w.-]*)\s*$/.test(text.slice(offset)) && !/[}\]]$/.test(text.trimEnd());

/** `JSON.parse` often gives no position, and its messages quote the source. */
function firstProblemIn(text: string): Problem {
  let first: Problem | undefined;
  const onError = (code: number, offset: number) => {
    const name = printParseErrorCode(code);
    const isCutShort = offset > 0 && !/^(Close|EndOfFile)/.test(name) && stopsAt(text, offset);
    const problem = PROBLEMS[name] ?? NOT_VALID;
    first = { offset, problem: isCutShort ? `${problem}; the file may be cut short` : problem };
    // The parser would go on to the end of the text, and has no other way to be stopped.
    throw new Error('stop');
  };
  try {
    visit(text, { onError }, { disallowComments: true });
  } catch {
    // Either the first error was found, or the text is nested too deeply to be searched.
  }
  return first ?? { offset: 0, problem: NOT_VALID };
}

/** An error has a line and a column. `firstLine` is where `text` starts in its file. */
export function parseJson(text: string, firstLine = 1): unknown {
  try {
    return JSON.parse(text);
  } catch {
    if (text.trim() === '') throw new Error('it is empty');
    const found = firstProblemIn(text);
    const cause = pastedCauseOf(text, found.offset) ?? commaInNumberAt(text, found.offset);
    throw syntaxError(text, cause ?? found, firstLine);
  }
}
