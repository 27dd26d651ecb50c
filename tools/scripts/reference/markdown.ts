export const code = (text: string) => `\`${text}\``;

/** The anchor that GitHub gives a heading. */
export const anchorOf = (heading: string) =>
  heading
    .toLowerCase()
    .replace(/[^\w -]/g, '')
    .replaceAll(' ', '-');

export const linkTo = (heading: string, text = heading) => `[${text}](#${anchorOf(heading)})`;

export const figure = (value: number) =>
  value.toLocaleString('en-US', { maximumFractionDigits: 6 });

type Part = string | false | undefined;

export const blocks = (...parts: readonly Part[]) => parts.filter(Boolean).join('\n\n');

export const sentences = (...parts: readonly Part[]) => parts.filter(Boolean).join(' ');

export const fenced = (language: string, lines: readonly string[]) =>
  ['```' + language, ...lines, '```'].join('\n');

/** A column with nothing in it is left out. */
export function table(header: readonly string[], rows: readonly (readonly string[])[]): string {
  if (rows.length === 0) return '';
  const columns = [...header.keys()].filter((column) => rows.some((row) => row[column]));
  const line = (cells: readonly string[]) =>
    `| ${columns.map((column) => cells[column]!.replaceAll('|', '\\|')).join(' | ')} |`;
  return [header, header.map(() => '---'), ...rows].map(line).join('\n');
}

/** Nothing reaches the reference without its meaning. */
export function described(what: string, description: string | null | undefined): string {
  if (!description) throw new Error(`${what} has no description. Give it one where it is defined.`);
  return description;
}
