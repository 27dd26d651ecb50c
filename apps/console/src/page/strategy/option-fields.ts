// Reads a strategy's JSON Schema into the fields of a form.
import type { z } from '@berth/sdk';

/** Only old drafts give an exclusive bound as a boolean. */
type Schema = z.core.JSONSchema.BaseSchema &
  Partial<Record<'exclusiveMinimum' | 'exclusiveMaximum', number>>;

export interface Range {
  readonly min: number;
  readonly max: number;
  readonly step: number;
}

type Control =
  | { readonly control: 'number'; readonly range: Range }
  | { readonly control: 'choice'; readonly choices: readonly unknown[] }
  | { readonly control: 'text' | 'json' };

export type OptionField = Control & {
  readonly name: string;
  readonly title?: string;
  readonly description?: string;
  readonly required: boolean;
  readonly default: unknown;
};

/** A weight's bound may be 10^15, so a slider spans what is near the default. More can be typed. */
function sliderRange(schema: Schema): Range {
  const usual = typeof schema.default === 'number' ? Math.abs(schema.default) : 0;
  const reach = 10 ** Math.ceil(Math.log10(2 * usual || 10));
  const lowest = schema.minimum ?? schema.exclusiveMinimum ?? -Infinity;
  const highest = schema.maximum ?? schema.exclusiveMaximum ?? Infinity;
  const narrow = highest - lowest <= Math.max(100, reach);
  const from = Math.min(Number(schema.default) < 0 ? -reach : 0, highest - reach);
  const min = narrow ? lowest : Math.max(lowest, from);
  const max = narrow ? highest : Math.min(highest, Math.max(min, 0) + reach);
  const fine = 10 ** Math.floor(Math.log10((max - min || 1) / 100));
  const step = schema.multipleOf ?? (schema.type === 'integer' ? Math.max(1, fine) : fine);
  return {
    min: min === schema.exclusiveMinimum ? min + step : min,
    max: max === schema.exclusiveMaximum ? max - step : max,
    step,
  };
}

function controlOf(schema: Schema): Control {
  if (schema.enum) return { control: 'choice', choices: schema.enum };
  if (schema.type === 'boolean') return { control: 'choice', choices: [true, false] };
  if (schema.type === 'number' || schema.type === 'integer') {
    return { control: 'number', range: sliderRange(schema) };
  }
  return { control: schema.type === 'string' ? 'text' : 'json' };
}

export function optionFields(optionsSchema: unknown): OptionField[] {
  const { properties = {}, required = [] } = (optionsSchema ?? {}) as Schema;
  return Object.entries(properties).map(([name, property]) => {
    const schema = (typeof property === 'object' ? property : {}) as Schema;
    return {
      name,
      title: schema.title,
      description: schema.description,
      required: required.includes(name) && schema.default === undefined,
      default: schema.default,
      ...controlOf(schema),
    };
  });
}
