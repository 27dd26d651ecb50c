// Tables of the keys in a file, from the same JSON Schema that editors get.
import type { JsonSchema } from '../schemas/convert.js';
import { blocks, code, described, figure, linkTo, sentences, table } from './markdown.js';

/** A bound above this only guards against overflow, and tells a reader nothing. */
const LARGEST_SHOWN = 1e8;
/** Longer lists of words go after the meaning, so that their column stays narrow. */
const MAX_WORDS_IN_TYPE = 5;

/** Leaves out the looser spellings that `convert` adds, such as null and other letter cases. */
function formsOf(schema: JsonSchema): [JsonSchema, ...JsonSchema[]] {
  const [first, ...others] = schema.anyOf ?? [];
  if (!first) return [schema];
  if (first.enum) return [first];
  const rest = others.flatMap(formsOf).filter(({ type }) => type && type !== 'null');
  return [...formsOf(first), ...rest];
}

const valuesOf = ({ additionalProperties: values }: JsonSchema) =>
  typeof values === 'object' ? values : undefined;

function rangeOf({ minimum, exclusiveMinimum, maximum, exclusiveMaximum }: JsonSchema): string {
  const most = maximum !== undefined && maximum <= LARGEST_SHOWN && figure(maximum);
  if (exclusiveMinimum !== undefined)
    return ` above ${figure(exclusiveMinimum)}${most ? `, up to ${most}` : ''}`;
  if (minimum === undefined || minimum < -LARGEST_SHOWN) return '';
  if (exclusiveMaximum !== undefined)
    return ` from ${figure(minimum)}, below ${figure(exclusiveMaximum)}`;
  if (most) return `, ${figure(minimum)} to ${most}`;
  return minimum > 0 ? ` from ${figure(minimum)}` : '';
}

function longListOfWordsIn(schema: JsonSchema): string | undefined {
  const [{ items, enum: words = [] }] = formsOf(schema);
  if (items) return longListOfWordsIn(items);
  if (words.length <= MAX_WORDS_IN_TYPE || words.includes('true')) return undefined;
  return `The words are ${words.map((word) => code(String(word))).join(', ')}.`;
}

function formatDefault(value: unknown): string {
  if (value === undefined || value === '') return '';
  if (!Array.isArray(value)) return code(typeof value === 'string' ? value : JSON.stringify(value));
  return value.length > MAX_WORDS_IN_TYPE ? 'all' : code(`[${value.join(', ')}]`);
}

/** Writes one page's tables. An object that recurs is written once, and linked to from then on. */
export class KeyTables {
  readonly #headings = new Map<string, string>();
  readonly #level: string;

  /** `level` is that of the headings of nested objects. */
  constructor(level: number) {
    this.#level = '#'.repeat(level);
  }

  /**
   * The table of an object's keys, followed by a section for each object within it. Their headings
   * start with `path`, and the keys themselves with `prefix`.
   */
  of(schema: JsonSchema, path = '', prefix = ''): string {
    const [{ properties = {}, required = [] }] = formsOf(schema);
    const sections: (() => string)[] = [];
    const rows = Object.entries(properties).map(([key, value]) => {
      const own = path === '' ? key : `${path}.${key}`;
      const meaning = described(`The key ${own}`, value.description);
      return [
        code(prefix + key),
        this.#typeOf(value, own, `${prefix}${key}.`, sections),
        required.includes(key) ? 'required' : formatDefault(value.default),
        sentences(meaning, longListOfWordsIn(value)),
      ];
    });
    return blocks(
      table(['Key', 'Type', 'Default', 'Meaning'], rows),
      ...sections.map((write) => write()),
    );
  }

  #typeOf(schema: JsonSchema, path: string, prefix: string, sections: (() => string)[]): string {
    const nameOf = (form: JsonSchema): string => {
      const [type] = [form.type].flat();
      const values = valuesOf(form);
      // Nomad's options take Go's spellings of a boolean.
      if (type === 'boolean' || form.enum?.includes('true')) return 'boolean';
      if (form.enum)
        return form.enum.length > MAX_WORDS_IN_TYPE
          ? 'words'
          : form.enum.map((word) => code(String(word))).join(', ');
      if (type === 'string') return 'text';
      if (type === 'number' || type === 'integer') return type + rangeOf(form);
      if (form.items) {
        const limit =
          (form.maxItems ?? 0) > MAX_WORDS_IN_TYPE ? `, at most ${figure(form.maxItems!)}` : '';
        return `list of ${this.#typeOf(form.items, `${path}[]`, '', sections)}${limit}`;
      }
      if (values && (values.type ?? values.anyOf))
        return `map of ${this.#typeOf(values, `${path}.NAME`, '', sections)}`;
      return form.properties
        ? linkTo(this.#headingOf(form, path, prefix, sections), 'object')
        : 'object';
    };
    return [...new Set(formsOf(schema).map(nameOf))].join(', or ');
  }

  #headingOf(object: JsonSchema, path: string, prefix: string, sections: (() => string)[]): string {
    const content = JSON.stringify(object.properties);
    if (!this.#headings.has(content)) {
      this.#headings.set(content, path);
      sections.push(() => blocks(`${this.#level} ${code(path)}`, this.of(object, path, prefix)));
    }
    return this.#headings.get(content)!;
  }
}
