/** Shortfalls round up and free room down, so that a sentence never claims a fit that is none. */
export type Rounding = 'up' | 'down';

const FLOAT_NOISE = 1e-6;
const MAX_PLUGIN_TEXT_LENGTH = 500;

export function formatAmount(value: number, rounding: Rounding): string {
  const scale = Math.abs(value) < 1 ? 1000 : 10;
  const scaled = Math.max(0, value) * scale;
  const rounded =
    rounding === 'up' ? Math.ceil(scaled - FLOAT_NOISE) : Math.floor(scaled + FLOAT_NOISE);
  return String(rounded / scale);
}

export function formatMiB(mebibytes: number, rounding: Rounding): string {
  return mebibytes < 1024
    ? `${formatAmount(mebibytes, rounding)} MiB`
    : formatGiB(mebibytes / 1024, rounding);
}

export function formatGiB(gibibytes: number, rounding: Rounding): string {
  return `${formatAmount(gibibytes, rounding)} GiB`;
}

export function formatCores(cores: number, rounding: Rounding): string {
  return plural(Number(formatAmount(cores, rounding)), 'core');
}

export function formatPercent(share: number, rounding: Rounding): string {
  return `${formatAmount(share * 100, rounding)}%`;
}

/** A share of a node, in whole percent. */
export const formatLoad = (share: number) => `${Math.round(share * 100)}%`;

export const formatFigure = (figure: number) => figure.toPrecision(3);

/** A plugin's text as one short line, with nothing in it that a database would refuse. */
export function printable(text: string): string {
  return text.slice(0, MAX_PLUGIN_TEXT_LENGTH).replace(/[\p{Cc}\p{Cs}]+/gu, ' ');
}

/** Spells one of the model's words as the API's enums do. */
export const asEnum = <Word extends string>(word: Word) => word.toUpperCase() as Uppercase<Word>;

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

const MAX_LISTED = 10;

/** The first few names, and how many more there are. */
export function listed(names: readonly string[]): string {
  const more = names.length - MAX_LISTED;
  return names.slice(0, MAX_LISTED).join(', ') + (more > 0 ? ` and ${more} more` : '');
}

/** Joins the sentences that there are. */
export function sentences(...parts: readonly (string | false | null | undefined)[]): string {
  return parts.filter(Boolean).join(' ');
}
