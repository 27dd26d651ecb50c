// Writes src/generated from the server's schema: genql's types and query builder, and which
// mutations the schema says may be repeated.
import { mkdir, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { generate } from '@genql/cli';
import { buildSchema, getNamedType, isInputObjectType, type GraphQLField } from 'graphql';

const SCALARS = {
  DateTime: 'string',
  JSON: 'unknown',
  Labels: 'Record<string, string>',
  Amounts: 'Record<string, number>',
};

/** genql's own transport is left out. */
const KEPT = {
  'schema.ts': 'schema.ts',
  'types.ts': 'type-map.ts',
  'runtime/types.ts': 'types.ts',
  'runtime/linkTypeMap.ts': 'link-type-map.ts',
  'runtime/generateGraphqlOperation.ts': 'operation.ts',
};

const mend = (source: string) =>
  source
    // Node needs the extension.
    .replaceAll(/from '(\.\/\w+)'/g, "from '$1.js'")
    // genql takes type number 0 for none, so `__scalar` would leave out the schema's first scalar.
    .replace('type && typeMap.scalars.includes(type)', 'typeMap.scalars.includes(type)');

const target = new URL('src/generated/', import.meta.url);
const write = (name: string, text: string) => writeFile(new URL(name, target), text);
const schema = await readFile(new URL('../../apps/api/schema.graphql', import.meta.url), 'utf8');

await mkdir(target, { recursive: true });
const output = await mkdtemp(join(tmpdir(), 'berth-client-'));
try {
  await generate({ schema, output, scalarTypes: SCALARS });
  for (const [from, to] of Object.entries(KEPT)) {
    await write(to, mend(await readFile(join(output, from), 'utf8')));
  }
} finally {
  await rm(output, { recursive: true, force: true });
}

type Field = GraphQLField<unknown, unknown>;

const mutations = Object.values(buildSchema(schema).getMutationType()!.getFields());
const list = (name: string, matches: (field: Field) => boolean) =>
  `export const ${name}: readonly string[] = ${JSON.stringify(mutations.filter(matches).map((field) => field.name))};\n`;
const takesKey = ({ args }: Field) => {
  const input = getNamedType(args.find(({ name }) => name === 'input')?.type);
  return isInputObjectType(input) && 'idempotencyKey' in input.getFields();
};
await write(
  'mutations.ts',
  list('KEYED', takesKey) +
    list('SAFE_TO_REPEAT', ({ description }) => /\bSafe to repeat\./.test(description ?? '')),
);
// Keeps the formatter out of this folder.
await write('.prettierrc.json', '{ "requirePragma": true }\n');
