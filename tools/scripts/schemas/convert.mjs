// Zod's own converter stops at a pipe, and cannot see what a preprocessor lets through. So this one
// walks the containers itself, and finds the looser spellings of a value by trying them.
import { z } from '../../../packages/sdk/dist/index.js';

export const VARIABLES = {
  variable: {
    description: 'An environment variable, as ${NAME}.',
    type: 'string',
    pattern: '^\\$\\{\\w+\\}$',
  },
  textWithVariable: { type: 'string', pattern: '\\$\\{\\w+\\}' },
};

const BOOLEAN_WORDS = ['true', 'false', 't', 'f', '1', '0', 'yes', 'no', 'y', 'n', 'on', 'off'];

export const reference = (name) => ({ $ref: `#/definitions/${name}` });

/** Converts to draft 7, which editors know best. With `variables`, a value may be `${NAME}`. */
export function convert(schema, { variables = false } = {}, key = '') {
  const accepts = (value) => schema.safeParse(value).success;
  const shape = shapeOf(schema, { variables });
  const forms = [shape];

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
  if (variables && ['number', 'integer', 'boolean'].includes(shape.type)) {
    forms.push(reference('variable'));
  }
  if (shape.type && accepts(null)) forms.push({ type: 'null' });
  return { ...notesOn(schema), ...eitherOf(forms) };
}

const inAnyCase = (word) =>
  word
    .replace(/[^\w-]/g, '\\$&')
    .replace(/[a-z]/gi, (c) => `[${c.toLowerCase()}${c.toUpperCase()}]`);

/** Bare types join the first form where they can, which keeps a validator's errors short. */
function eitherOf([first, ...others]) {
  const joins = (form) => !first.enum && Object.keys(form).join() === 'type';
  const types = others.filter(joins).map(({ type }) => type);
  const joined = types.length > 0 ? { ...first, type: [first.type, ...types] } : first;
  const apart = others.filter((form) => !joins(form));
  return apart.length > 0 ? { anyOf: [joined, ...apart] } : joined;
}

function notesOn(schema) {
  const { data } = schema.safeParse(undefined);
  const isPlain = ['string', 'number', 'boolean'].includes(typeof data);
  // A default that has been transformed, such as a duration, may no longer be a valid input.
  const hasDefault = isPlain && schema.safeParse(data).data === data;
  const description = descriptionOf(schema);
  return { ...(description && { description }), ...(hasDefault && { default: data }) };
}

const descriptionOf = (schema) =>
  schema && (schema.description ?? descriptionOf(schema.def.innerType ?? schema.def.in));

function shapeOf(schema, options) {
  const { def } = schema;
  if (def.innerType) return shapeOf(def.innerType, options);
  switch (def.type) {
    case 'pipe':
      return shapeOfPipe(schema, options);
    case 'object':
      return shapeOfObject(def, options);
    case 'array':
      return { ...plainShapeOf(schema), items: convert(def.element, options) };
    case 'record':
      return { type: 'object', additionalProperties: convert(def.valueType, options) };
    case 'union':
      return { anyOf: def.options.map((option) => convert(option, options)) };
    case 'string':
      return shapeOfText(schema);
    default:
      return plainShapeOf(schema);
  }
}

function shapeOfPipe(schema, options) {
  const { in: first, out: second } = schema.def;
  if (first.def.type === 'transform') return shapeOf(second, options);
  if (second.def.type === 'transform') return shapeOf(first, options);
  if (first.def.type === 'string' && second.def.type === 'boolean') {
    return { type: 'string', enum: BOOLEAN_WORDS.filter((word) => schema.safeParse(word).success) };
  }
  return { ...shapeOf(first, options), ...shapeOf(second, options) };
}

function shapeOfObject({ shape, catchall }, options) {
  const keys = Object.keys(shape);
  const required = keys.filter((key) => !shape[key].safeParse(undefined).success);
  return {
    type: 'object',
    properties: Object.fromEntries(keys.map((key) => [key, convert(shape[key], options, key)])),
    ...(required.length > 0 && { required }),
    ...(catchall?.def.type === 'never' && { additionalProperties: false }),
  };
}

/** JSON Schema's patterns have no flags, so one that needs them is left to Berth. */
function shapeOfText(schema) {
  const { type, minLength, maxLength } = plainShapeOf(schema);
  const patterns = (schema.def.checks ?? []).map((check) => check._zod.def.pattern);
  const pattern = patterns.findLast((found) => found?.flags === '')?.source;
  return { type, minLength, maxLength, pattern };
}

function plainShapeOf(schema) {
  const settings = { target: 'draft-7', io: 'input', unrepresentable: 'any' };
  const { $schema: _, description: __, ...shape } = z.toJSONSchema(schema, settings);
  return shape;
}
