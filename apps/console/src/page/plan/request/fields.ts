// A request for a plan has three forms: the address, the fields of its dialog, and the mutation's input.
import type { PlanChoices } from '../../api/plan-choices';
import type { NumberRules } from '../../ui/typed-number';

/** The text of each field, by its parameter in the address. */
export type Values = Readonly<Record<string, string | undefined>>;

export interface Choice {
  readonly value: string;
  readonly label: string;
}

type Control =
  | { readonly control: 'number'; readonly rules: NumberRules; readonly initial?: string }
  | { readonly control: 'nodes' | 'workloads' | 'storages' | 'flag' }
  | {
      /** `either` chooses between "true" and "false". */
      readonly control: 'choice' | 'either';
      readonly choices: (cluster: PlanChoices, values: Values) => readonly Choice[];
    };

export type Field = Control & {
  readonly param: string;
  /** Its place in the input, such as `manual.count`. */
  readonly key: string;
  readonly label: string;
  readonly description?: string;
  /** What leaving it empty means. Without this it is required, unless it is a flag. */
  readonly whenEmpty?: string;
  /** It counts only while this other parameter is set, and is emptied when that changes. */
  readonly within?: string;
};

/** An id may hold a comma itself. */
export const joinList = (items: readonly string[]) =>
  items.map((item) => item.replace(/[%,]/g, encodeURIComponent)).join(',');

export const splitList = (text = '') => [
  ...new Set(
    text
      .split(',')
      .filter(Boolean)
      .map((item) => item.replace(/%25|%2C/g, decodeURIComponent)),
  ),
];

export const fieldsInUse = (fields: readonly Field[], values: Values) =>
  fields.filter(({ within }) => within === undefined || values[within]);

export const textOf = (field: Field, values: Values) =>
  values[field.param] ?? (field.control === 'number' ? field.initial : undefined) ?? '';

const BOOLEANS: Record<string, boolean> = { true: true, false: false };

function valueOf({ control }: Field, text: string) {
  if (control === 'choice') return text;
  if (control === 'number') return text.trim() ? Number(text) : undefined;
  if (control === 'flag') return text === 'true';
  // The server refuses any other text, and names the field.
  return control === 'either' ? (BOOLEANS[text] ?? text) : splitList(text);
}

/** A field that is empty is left out, which leaves the choice to the policy. */
export function inputOf(fields: readonly Field[], values: Values): Record<string, unknown> {
  const input: Record<string, unknown> = {};
  for (const field of fieldsInUse(fields, values)) {
    const text = textOf(field, values);
    if (text === '') continue;
    const [outer = '', inner] = field.key.split('.');
    const value = valueOf(field, text);
    input[outer] = inner ? { ...(input[outer] as object), [inner]: value } : value;
  }
  return input;
}

/** The reverse of `inputOf`. Undefined if the input has a setting that no field can show. */
export function valuesOf(fields: readonly Field[], input: object): Values | undefined {
  const values: Record<string, string> = {};
  const settings = Object.entries(input).flatMap(([key, value]): [string, unknown][] =>
    value && typeof value === 'object' && !Array.isArray(value)
      ? Object.entries(value as object).map(([inner, one]) => [`${key}.${inner}`, one])
      : [[key, value]],
  );
  for (const [key, value] of settings) {
    if (value == null) continue;
    const field = fields.find((one) => one.key === key);
    if (!field) return undefined;
    values[field.param] = Array.isArray(value) ? joinList(value as string[]) : `${value as string}`;
  }
  return values;
}
