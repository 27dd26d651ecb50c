// Writes src/generated from schema.graphql: the types that the resolvers are checked against.
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { codegen } from '@graphql-codegen/core';
import * as typescript from '@graphql-codegen/typescript';
import * as resolvers from '@graphql-codegen/typescript-resolvers';
import { Kind, parse } from 'graphql';

const schema = parse(await readFile(new URL('schema.graphql', import.meta.url), 'utf8'));
const implementations = schema.definitions.flatMap((type) =>
  type.kind === Kind.OBJECT_TYPE_DEFINITION && type.interfaces?.length ? [type.name.value] : [],
);

const config = {
  useTypeImports: true,
  enumsAsTypes: true,
  immutableTypes: true,
  maybeValue: 'T | null | undefined',
  strictScalars: true,
  scalars: {
    DateTime: { input: 'Date', output: 'Date | number' },
    JSON: 'unknown',
    Labels: { input: 'unknown', output: 'Readonly<Record<string, string>>' },
    Amounts: { input: 'unknown', output: 'Readonly<Record<string, number>>' },
  },
  // A field that is costly may be a function, which GraphQL calls only if the field is asked for.
  wrapEntireFieldDefinitions: true,
  entireFieldWrapperValue: 'T | ((args: never, context: never) => T | Promise<T>)',
  // Otherwise the generator rewrites their fields of an interface type, such as `steps`, without that wrapper.
  mappers: Object.fromEntries(implementations.map((name) => [name, name])),
  resolversNonOptionalTypename: { interfaceImplementingType: true },
};

const source = await codegen({
  filename: 'schema.ts',
  schema,
  documents: [],
  config,
  plugins: [{ typescript: {} }, { resolvers: {} }],
  pluginMap: { typescript, resolvers },
});
const target = new URL('src/generated/', import.meta.url);
await mkdir(target, { recursive: true });
await writeFile(new URL('schema.ts', target), source);
// Keeps the formatter out of this folder.
await writeFile(new URL('.prettierrc.json', target), '{ "requirePragma": true }\n');
