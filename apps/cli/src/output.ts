// All output passes through here, so that text from a file or a server cannot drive the terminal.
import { stripVTControlCharacters } from 'node:util';
import Table from 'cli-table3';

/** Control characters other than the line feed, and the marks that reorder text. */
const UNPRINTABLE = /(?!\n)[\p{Cc}\p{Bidi_Control}]/gu;

const NO_BORDERS = {
  top: '',
  'top-mid': '',
  'top-left': '',
  'top-right': '',
  bottom: '',
  'bottom-mid': '',
  'bottom-left': '',
  'bottom-right': '',
  left: '',
  'left-mid': '',
  mid: '',
  'mid-mid': '',
  right: '',
  'right-mid': '',
  middle: '  ',
};

export function printable(text: string): string {
  return stripVTControlCharacters(text).replace(UNPRINTABLE, ' ');
}

export function print(text: string): void {
  process.stdout.write(`${printable(text)}\n`);
}

/** For errors and remarks, which must stay out of a pipe. */
export function printNote(text: string): void {
  process.stderr.write(`${printable(text)}\n`);
}

/** Escapes where `print` would drop, so that a parser gets every value unchanged. */
export function printJson(value: unknown): void {
  const escape = (character: string) =>
    `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  process.stdout.write(`${JSON.stringify(value, null, 2).replace(UNPRINTABLE, escape)}\n`);
}

/** Columns with no borders, one line a row, for `grep` and `awk` as much as for people. */
export function formatTable(rows: readonly (readonly string[])[]): string {
  const table = new Table({
    chars: NO_BORDERS,
    style: { head: [], border: [], 'padding-left': 0, 'padding-right': 0 },
  });
  for (const row of rows) table.push(row.map((cell) => printable(cell).replaceAll('\n', ' ')));
  return table.toString().replace(/ +$/gm, '');
}
