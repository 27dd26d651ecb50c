// What a web page, a chat or a word processor leaves in text that is copied from it.

/** Spaces that look like the ordinary one, or like nothing, and that neither YAML nor JSON takes for it. */
export const ODD_SPACE = /[\u00A0\u1680\u2000-\u200B\u202F\u205F\u2060\u3000\uFEFF]/;
export const CURLY_QUOTE = /[‘’“”„]/;

const FENCE = /^[ \t]*(```|~~~)/m;
const OPENING_FENCE = /^(\s*)(?:`{3,}|~{3,}) ?\w*[ \t]*$/my;
const CLOSING_FENCE = /^[ \t]*(?:`{3,}|~{3,})$/;

/** Takes off a Markdown fence that is around the whole text. The other lines keep their numbers. */
export function withoutFence(text: string): string {
  const opening = new RegExp(OPENING_FENCE).exec(text);
  if (!opening) return text;
  const body = text.slice(opening[0].length).trimEnd();
  const lastLine = body.lastIndexOf('\n') + 1;
  return CLOSING_FENCE.test(body.slice(lastLine)) ? opening[1] + body.slice(0, lastLine) : text;
}

export interface Problem {
  readonly offset: number;
  readonly problem: string;
}

export function oddSpaceAt(text: string, offset: number): Problem {
  const code = text.charCodeAt(offset).toString(16).toUpperCase().padStart(4, '0');
  const name = ['00A0', '2007', '202F'].includes(code) ? 'a no-break' : 'an unusual or invisible';
  return { offset, problem: `there is ${name} space (U+${code}); type an ordinary one, or none` };
}

export function curlyQuoteAt(offset: number): Problem {
  return { offset, problem: 'there is a curly quote; type a straight one' };
}

/** A number such as 1,024, which a parser reads as two entries. `offset` is just past its comma. */
export function commaInNumberAt(text: string, offset: number): Problem | undefined {
  if (!/^\d,\d/.test(text.slice(Math.max(0, offset - 2), offset + 1))) return undefined;
  const problem =
    'a number has a comma, which may set off thousands or decimals; write it as in 1024 or 1.5';
  return { offset: offset - 1, problem };
}

/** The cause of a syntax error at `offset`, where that is one which the eye passes over. */
export function pastedCauseOf(text: string, offset: number): Problem | undefined {
  const fence = text.search(FENCE);
  if (fence >= 0) {
    const problem = 'there is a Markdown code fence; keep only what is between the fences';
    return { offset: fence, problem };
  }
  const lineStart = offset === 0 ? 0 : text.lastIndexOf('\n', offset - 1) + 1;
  // Only next to the error, since a string elsewhere on the line may rightly have either.
  const from = Math.max(lineStart, offset - 1);
  const near = text.slice(from, offset + 1);
  if (ODD_SPACE.test(near)) return oddSpaceAt(text, from + near.search(ODD_SPACE));
  return CURLY_QUOTE.test(near) ? curlyQuoteAt(from + near.search(CURLY_QUOTE)) : undefined;
}

/** It never quotes the text, which may hold a credential. */
export function syntaxError(text: string, { offset, problem }: Problem, firstLine = 1): Error {
  const lines = text.slice(0, offset).split('\n');
  const [line, column] = [firstLine + lines.length - 1, lines.at(-1)!.length + 1];
  return new Error(`at line ${line}, column ${column}, ${problem}`);
}
