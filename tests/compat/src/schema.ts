import { isDeepStrictEqual } from 'node:util';
import {
  buildSchema,
  findBreakingChanges,
  isInputObjectType,
  isInterfaceType,
  isObjectType,
  type GraphQLSchema,
} from 'graphql';

/** Arguments and input fields, by name. */
type Inputs = Map<string, { readonly defaultValue: unknown }>;

/** A sentence for each change that breaks a client of the earlier schema. */
export function schemaBreaks(beforeText: string, afterText: string): string[] {
  const [before, after] = [buildSchema(beforeText), buildSchema(afterText)];
  return [
    ...findBreakingChanges(before, after).map(({ description }) => description),
    ...changedDefaults(inputsOf(before), inputsOf(after)),
  ];
}

/** graphql-js calls an argument's new default only dangerous, and misses an input field's. */
function* changedDefaults(before: Inputs, after: Inputs) {
  for (const [name, { defaultValue }] of before) {
    if (defaultValue === undefined || !after.has(name)) continue;
    const now = after.get(name)!.defaultValue;
    if (isDeepStrictEqual(defaultValue, now)) continue;
    const change = now === undefined ? 'none' : JSON.stringify(now);
    yield `The default of ${name} changed from ${JSON.stringify(defaultValue)} to ${change}.`;
  }
}

function inputsOf(schema: GraphQLSchema): Inputs {
  const inputs: Inputs = new Map();
  for (const type of Object.values(schema.getTypeMap())) {
    if (isInputObjectType(type)) {
      for (const field of Object.values(type.getFields()))
        inputs.set(`${type.name}.${field.name}`, field);
    } else if (isObjectType(type) || isInterfaceType(type)) {
      for (const { name, args } of Object.values(type.getFields()))
        for (const argument of args) inputs.set(`${type.name}.${name}(${argument.name})`, argument);
    }
  }
  return inputs;
}
