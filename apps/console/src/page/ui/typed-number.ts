import { number } from '../format';

export interface NumberRules {
  readonly whole?: boolean;
  readonly min?: number;
  readonly max?: number;
}

/** Without a comma, since "1,500" is one and a half in some countries. */
const NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;

/** What is wrong with the text of a number field, if anything is. An empty field is not judged. */
export function problemWithNumber(typed: string, { whole, min, max }: NumberRules) {
  const text = typed.trim();
  if (text === '') return undefined;
  const value = Number(text);
  if (!NUMBER.test(text) || !Number.isFinite(value))
    return whole ? 'Enter a whole number, in digits only.' : 'Enter a number, such as 2 or 0.5.';
  if (whole && !Number.isInteger(value)) return 'Enter a whole number.';
  if (min !== undefined && value < min) return `Enter ${number(min)} or more.`;
  if (max !== undefined && value > max) return `Enter ${number(max)} or less.`;
  return undefined;
}
