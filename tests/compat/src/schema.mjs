import { isDeepStrictEqual } from 'node:util';
import { buildSchema, findBreakingChanges, isInputObjectType } from 'graphql';

/** A sentence for each change that breaks a client of the earlier schema. */
export function schemaBreaks(beforeText, afterText) {
  const [before, after] = [buildSchema(beforeText), buildSchema(afterText)];
  return [
    ...findBreakingChanges(before, after).map(({ description }) => description),
    ...changedDefaults(inputsOf(before), inputsOf(after)),
  ];
}

/** graphql-js calls an argument's new default only dangerous, and misses an input field's. */
function* changedDefaults(before, after) {
  for (const [name, { defaultValue }] of before) {
    if (defaultValue === undefined || !after.has(name)) continue;
    const now = after.get(name).defaultValue;
    if (isDeepStrictEqual(defaultValue, now)) continue;
    const change = now === undefined ? 'none' : JSON.stringify(now);
    yield `The default of ${name} changed from ${JSON.stringify(defaultValue)} to ${change}.`;
  }
}

function inputsOf(schema) {
  const inputs = new Map();
  for (const type of Object.values(schema.getTypeMap())) {
    for (const field of Object.values(type.getFields?.() ?? {})) {
      const name = `${type.name}.${field.name}`;
      if (isInputObjectType(type)) inputs.set(name, field);
      for (const argument of field.args ?? []) inputs.set(`${name}(${argument.name})`, argument);
    }
  }
  return inputs;
}
