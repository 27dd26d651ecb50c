import { inspect } from 'node:util';

const show = (value: unknown) =>
  inspect(value, { depth: 1, breakLength: Infinity, maxArrayLength: 6, maxStringLength: 80 });

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null;

const entriesOf = (value: object) =>
  value instanceof Map || value instanceof Set ? { entries: [...value] } : value;

/** The first place where two values differ, such as "scores[2] was 0.5, then 0.7". Numbers may be `slack` apart. */
export function differenceOf(a: unknown, b: unknown, path = '', slack = 0): string | undefined {
  if (Object.is(a, b)) return undefined;
  if (typeof a === 'number' && typeof b === 'number' && Math.abs(a - b) <= slack) return undefined;
  if (!isObject(a) || !isObject(b)) return `${path || 'it'} was ${show(a)}, then ${show(b)}`;

  const [left, right] = [entriesOf(a), entriesOf(b)] as [typeof a, typeof b];
  for (const key of new Set([...Object.keys(left), ...Object.keys(right)])) {
    if (Object.is(left[key], right[key])) continue;
    const inner = /^\d+$/.test(key) ? `${path}[${key}]` : path ? `${path}.${key}` : key;
    const difference = differenceOf(left[key], right[key], inner, slack);
    if (difference) return difference;
  }
  return undefined;
}

/** A deep copy of the data in a value. Unlike `structuredClone`, it takes functions and instances too. */
export function copyOf<Value>(value: Value): Value {
  if (!isObject(value)) return value;
  if (Array.isArray(value)) return value.map(copyOf) as Value;
  if (ArrayBuffer.isView(value)) return (value as unknown as Uint8Array).slice() as Value;
  const copy: Record<string, unknown> = { ...entriesOf(value) };
  for (const key in copy) copy[key] = copyOf(copy[key]);
  return copy as Value;
}

export function deepFreeze<Value>(value: Value): Value {
  if (isObject(value)) Object.values(Object.freeze(value)).forEach(deepFreeze);
  return value;
}
