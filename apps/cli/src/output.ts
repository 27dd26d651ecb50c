// All output passes through here, so that text from a file or a server cannot drive the terminal.
import { stripVTControlCharacters } from 'node:util';
import { plural } from '@berth/engine';
import Table from 'cli-table3';

/** Control characters other than the line feed, and the marks that reorder text. */
const UNPRINTABLE = /(?!\n)[\p{Cc}\p{Bidi_Control}]/gu;

const COLUMN_GAP = '  ';

/** How much of a long list a report shows. */
export const MAX_SHOWN = 20;

export function printable(text: string): string {
  return stripVTControlCharacters(text).replace(UNPRINTABLE, ' ');
}

/** For text that must not pass itself off as further lines of a report. */
export function oneLine(text: string): string {
  return printable(text).replaceAll('\n', ' ');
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

/** In terminal columns, of which a character beyond ASCII may take none or two. */
function widthOf(cell: string): number {
  if (/^[ -~]*$/.test(cell)) return cell.length;
  const table = new Table({ style: { border: [], 'padding-left': 0, 'padding-right': 0 } });
  table.push([cell]);
  return table.width - '||'.length;
}

/**
 * Columns with no borders, one line a row, for `grep` and `awk` as much as for people.
 * Laid out here, because cli-table3 takes time quadratic in the number of rows.
 */
export function formatTable(rows: readonly (readonly string[])[]): string {
  const columnWidths: number[] = [];
  const measured = rows.map((row) =>
    row.map(oneLine).map((text, column) => {
      const width = widthOf(text);
      columnWidths[column] = Math.max(columnWidths[column] ?? 0, width);
      return { text, width };
    }),
  );
  return measured
    .map((row) =>
      row
        .map(({ text, width }, column) => text + ' '.repeat(columnWidths[column]! - width))
        .join(COLUMN_GAP)
        .trimEnd(),
    )
    .join('\n');
}

/** Formats the first of `items`, and says how many more there are. Empty for none. */
export function cutShort<Item>(
  items: readonly Item[],
  noun: string,
  format: (shown: readonly Item[]) => string,
): string {
  if (items.length === 0) return '';
  const text = format(items.slice(0, MAX_SHOWN));
  const hidden = items.length - MAX_SHOWN;
  return hidden > 0 ? `${text}\nand ${plural(hidden, `more ${noun}`)}; --json has them all` : text;
}

export function formatShortTable(
  head: readonly string[],
  rows: readonly (readonly string[])[],
  noun: string,
): string {
  return cutShort(rows, noun, (shown) => formatTable([head, ...shown]));
}

/** For a sentence in a row that names its subject already. */
export function withoutSubject(subject: string, sentence: string): string {
  return sentence.startsWith(`${subject} `) ? `It${sentence.slice(subject.length)}` : sentence;
}

/** Such as "web (101)", for where the reader acts on it in the backend next. A shared name has its id already. */
export function nameAndId(name: string, id: string): string {
  return name === id || name.endsWith(` (${id})`) ? name : `${name} (${id})`;
}

/** Joins the parts that are not empty. */
export function paragraphs(...parts: readonly string[]): string {
  return parts.filter(Boolean).join('\n\n');
}
