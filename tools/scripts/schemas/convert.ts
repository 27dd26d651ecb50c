// Zod's own converter stops at a pipe, and cannot see what a preprocessor lets through. So this one
// walks the containers itself, and finds the looser spellings of a value by trying them.
import { z } from '../../../packages/sdk/dist/index.js';

/** The keywords that are read here. Any other may be written. */
export interface JsonSchema {
  type?: string | string[];
  enum?: unknown[];
  pattern?: string;
  properties?: Record<string, JsonSchema>;
  required?: string[];
  additionalProperties?: JsonSchema | boolean;
  items?: JsonSchema;
  anyOf?: JsonSchema[];
  description?: string;
  minimum?: number;
  exclusiveMinimum?: number;
  maximum?: number;
  exclusiveMaximum?: number;
  maxItems?: number;
  [keyword: string]: unknown;
}

export const VARIABLES = {
  variable: {
    description: 'An environment variable, as ${NAME}, or a secret from a file, as ${file:PATH}.',
    type: 'string',
    pattern: '^\\$\\{(\\w+|file:[^}]+)\\}$',
  },
  textWithVariable: { type: 'string', pattern: '\\$\\{(\\w+|file:[^}]+)\\}' },
};

const BOOLEAN_WORDS = ['true', 'false', 't', 'f', '1', '0', 'yes', 'no', 'y', 'n', 'on', 'off'];

export const reference = (name: string) => ({ $ref: `#/definitions/${name}` });

/** Converts to draft 7, which editors know best. With `variables`, a value may be `${NAME}`. */
export function convert(schema: z.ZodType, { variables = false, key = '' } = {}): JsonSchema {
  const accepts = (value: unknown) => schema.safeParse(value).success;
  const shape = shapeOf(schema, variables);
  const forms: [JsonSchema, ...JsonSchema[]] = [shape];

  if (shape.enum?.every((word) => typeof word === 'string')) {
    const words = shape.enum;
    if (words.every((word) => accepts(word.toUpperCase()) && accepts(word.toLowerCase()))) {
      forms.push({ type: 'string', pattern: `^(${words.map(inAnyCase).join('|')})$` });
    }
  }
  if (shape.type === 'string') {
    // The YAML reader takes a password as it is spelt.
    if (accepts(0) || key === 'password') forms.push({ type: 'number' });
    if (accepts(true) || key === 'password') forms.push({ type: 'boolean' });
    if ((shape.enum || shape.pattern) && accepts('')) forms.push({ const: '' });
    if (variables && (shape.enum || shape.pattern)) forms.push(reference('textWithVariable'));
  }
  // A name may stand for an object with nothing else in it.
  if (shape.type === 'object' && accepts('name')) forms.push({ type: 'string' });
  if (variables && ['number', 'integer', 'boolean'].includes(String(shape.type))) {
    forms.push(reference('variable'));
  }
  if (shape.type && accepts(null)) forms.push({ type: 'null' });
  return { ...notesOn(schema), ...eitherOf(forms) };
}

const inAnyCase = (word: string) =>
  word
    .replace(/[^\w-]/g, '\\$&')
    .replace(/[a-z]/gi, (c) => `[${c.toLowerCase()}${c.toUpperCase()}]`);

/** Bare types join the first form where they can, which keeps a validator's errors short. */
function eitherOf([first, ...others]: [JsonSchema, ...JsonSchema[]]): JsonSchema {
  const joins = (form: JsonSchema) => !first.enum && Object.keys(form).join() === 'type';
  const types = others.filter(joins).map(({ type }) => type);
  const joined = types.length > 0 ? { ...first, type: [first.type, ...types].map(String) } : first;
  const apart = others.filter((form) => !joins(form));
  return apart.length > 0 ? { anyOf: [joined, ...apart] } : joined;
}

function notesOn(schema: z.ZodType) {
  const data: unknown = schema.meta()?.default ?? schema.safeParse(undefined).data;
  const isPlain = ['string', 'number', 'boolean'].includes(typeof data);
  const isWords = Array.isArray(data) && typeof data[0] === 'string';
  // A default that has been transformed, such as a duration, may no longer be a valid input.
  const hasDefault = isWords || (isPlain && schema.safeParse(data).data === data);
  const description = descriptionOf(schema);
  return { ...(description && { description }), ...(hasDefault && { default: data }) };
}

/** What an optional, a default or the like is wrapped round. */
const innerTypeOf = ({ def }: z.ZodType) =>
  'innerType' in def ? (def.innerType as z.ZodType) : undefined;

function descriptionOf(schema: z.ZodType): string | undefined {
  const inner = schema instanceof z.ZodPipe ? (schema.in as z.ZodType) : innerTypeOf(schema);
  return schema.description ?? (inner && descriptionOf(inner));
}

function shapeOf(schema: z.ZodType, variables: boolean): JsonSchema {
  const inner = innerTypeOf(schema);
  if (inner) return shapeOf(inner, variables);
  const nested = (part: z.core.$ZodType) => convert(part as z.ZodType, { variables });
  if (schema instanceof z.ZodPipe) return shapeOfPipe(schema, variables);
  if (schema instanceof z.ZodObject) return shapeOfObject(schema, variables);
  if (schema instanceof z.ZodUnion) return { anyOf: schema.options.map(nested) };
  if (schema instanceof z.ZodArray)
    return { ...plainShapeOf(schema), items: nested(schema.element) };
  if (schema instanceof z.ZodRecord)
    return { type: 'object', additionalProperties: nested(schema.valueType) };
  return schema.def.type === 'string' ? shapeOfText(schema) : plainShapeOf(schema);
}

function shapeOfPipe(schema: z.ZodPipe, variables: boolean): JsonSchema {
  const [first, second] = [schema.in as z.ZodType, schema.out as z.ZodType];
  if (first.def.type === 'transform') return shapeOf(second, variables);
  if (second.def.type === 'transform') return shapeOf(first, variables);
  if (first.def.type === 'string' && second.def.type === 'boolean') {
    return { type: 'string', enum: BOOLEAN_WORDS.filter((word) => schema.safeParse(word).success) };
  }
  return { ...shapeOf(first, variables), ...shapeOf(second, variables) };
}

function shapeOfObject({ shape, def }: z.ZodObject, variables: boolean): JsonSchema {
  const keys = Object.keys(shape);
  const required = keys.filter((key) => !shape[key].safeParse(undefined).success);
  const properties = keys.map((key) => [key, convert(shape[key], { variables, key })]);
  return {
    type: 'object',
    properties: Object.fromEntries(properties),
    ...(required.length > 0 && { required }),
    ...(def.catchall instanceof z.ZodNever && { additionalProperties: false }),
  };
}

/** JSON Schema's patterns have no flags, so one that needs them is left to Berth. */
function shapeOfText(schema: z.ZodType): JsonSchema {
  const { type, minLength, maxLength } = plainShapeOf(schema);
  const patterns = (schema.def.checks ?? []).map(
    (check) => (check._zod.def as { pattern?: RegExp }).pattern,
  );
  const pattern = patterns.findLast((found) => found?.flags === '')?.source;
  return { type, minLength, maxLength, pattern };
}

function plainShapeOf(schema: z.ZodType): JsonSchema {
  const settings = { target: 'draft-7', io: 'input', unrepresentable: 'any' } as const;
  const { $schema: _, description: __, ...shape } = z.toJSONSchema(schema, settings);
  return shape as JsonSchema;
}
