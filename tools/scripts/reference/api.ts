import {
  buildSchema,
  getNamedType,
  isEnumType,
  isInputObjectType,
  isInterfaceType,
  isIntrospectionType,
  isObjectType,
  isScalarType,
  isSpecifiedScalarType,
  type GraphQLArgument,
  type GraphQLField,
  type GraphQLInputField,
  type GraphQLNamedType,
  type GraphQLSchema,
  type GraphQLType,
} from 'graphql';
import { ROLES } from '../../../apps/api/dist/platform/access/principal.js';
import { CALL, FIELD_PRICES } from '../../../apps/api/dist/platform/graphql/prices.js';
import { TYPE_DEFS } from '../../../apps/api/dist/platform/graphql/schema.js';
import { blocks, code, described, figure, linkTo, sentences, table } from './markdown.js';
import { accessByOperation } from './roles.js';

type Field = GraphQLField<unknown, unknown>;

const INTRODUCTION = `# API

The API is GraphQL, at \`/graphql\`. GraphiQL at \`/graphiql/\` has examples to run. Every request needs \`Authorization: Bearer TOKEN\`, introspection included.

\`\`\`graphql
mutation {
  place(input: { clusterId: "demo", workloads: [{ name: "web", cpuCores: 2, memoryMiB: 4096 }] }) {
    outcome
    summary
  }
}
\`\`\`

This page has the [roles](#roles), [queries](#queries), [mutations](#mutations) and [subscriptions](#subscriptions), and then the [inputs](#inputs), [types](#types), [enums](#enums) and [scalars](#scalars). A \`!\` marks what is required, or never null. [Codes](codes.md) has the errors and the refusals.`;

const ROLES_TEXT = `## Roles

Each role may call all that those above it may. An operation's cost counts toward the limit on one request, together with the fields that it selects.`;

function typeLink(type: GraphQLType): string {
  const named = getNamedType(type);
  const text = code(type.toString());
  return isSpecifiedScalarType(named) ? text : linkTo(named.name, text);
}

const withDefault = ({ defaultValue }: GraphQLArgument | GraphQLInputField) =>
  defaultValue === undefined ? '' : code(JSON.stringify(defaultValue).replaceAll('"', ''));

function signatureOf({ name, args }: Field): string {
  const each = args.map((one) =>
    [`${one.name}: ${one.type.toString()}`, withDefault(one).replaceAll('`', '')]
      .filter(Boolean)
      .join(' = '),
  );
  return each.length === 0 ? name : `${name}(${each.join(', ')})`;
}

function operationsOf(schema: GraphQLSchema) {
  const access = accessByOperation();
  const roots = {
    Queries: schema.getQueryType()!,
    Mutations: schema.getMutationType()!,
    Subscriptions: schema.getSubscriptionType()!,
  };
  return Object.entries(roots).map(([heading, root]) => ({
    heading,
    root,
    operations: Object.values(root.getFields()).map((field) => {
      const allowed = access.get(field.name);
      if (!allowed) throw new Error(`No resolver says who may call ${field.name}.`);
      return { field, title: `${root.name}.${field.name}`, ...allowed };
    }),
  }));
}

type Operation = ReturnType<typeof operationsOf>[number]['operations'][number];

function operationSection({ field, title, role, forTenants }: Operation): string {
  return blocks(
    `### ${code(title)}`,
    // The schema names the role for those who read it in GraphiQL.
    described(title, field.description).replace(` Needs ${role}.`, ''),
    table(
      ['Argument', 'Type', 'Default', 'Meaning'],
      field.args.map((one) => [
        code(one.name),
        typeLink(one.type),
        withDefault(one),
        one.description ?? '',
      ]),
    ),
    sentences(
      `It returns ${typeLink(field.type)}, needs ${code(role)}, and costs ${figure(FIELD_PRICES[title] ?? CALL)}.`,
      forTenants && "A tenant's token may call it.",
    ),
  );
}

function rolesSection(operations: readonly Operation[]): string {
  const links = (some: readonly Operation[]) =>
    some.map(({ title, field }) => linkTo(title, code(field.name))).join(', ');
  return blocks(
    ROLES_TEXT,
    table(
      ['Role', 'May also call'],
      ROLES.map((role) => [code(role), links(operations.filter((one) => one.role === role))]),
    ),
    `A token that is limited to a tenant may call only these, as far as its role allows: ${links(operations.filter(({ forTenants }) => forTenants))}.`,
  );
}

function membersOf(type: GraphQLNamedType, schema: GraphQLSchema): string {
  const meaningOf = (field: Field | GraphQLInputField) =>
    described(`${type.name}.${field.name}`, field.description);
  if (isEnumType(type)) {
    const values = type.getValues();
    return values.some(({ description }) => description)
      ? table(
          ['Value', 'Meaning'],
          values.map(({ name, description }) => [code(name), description ?? '']),
        )
      : `Its values are ${values.map(({ name }) => code(name)).join(', ')}.`;
  }
  if (isInputObjectType(type)) {
    const rows = Object.values(type.getFields()).map((one) => [
      code(one.name),
      typeLink(one.type),
      withDefault(one),
      meaningOf(one),
    ]);
    return table(['Field', 'Type', 'Default', 'Meaning'], rows);
  }
  if (!isObjectType(type) && !isInterfaceType(type)) return '';

  const inherited = type.getInterfaces();
  const own = Object.values(type.getFields()).filter(({ name }) =>
    inherited.every((one) => !one.getFields()[name]),
  );
  return blocks(
    inherited.length > 0 &&
      `It has the fields of ${inherited.map(typeLink).join(' and ')}, and these:`,
    table(
      ['Field', 'Type', 'Meaning'],
      own.map((one) => [code(signatureOf(one)), typeLink(one.type), meaningOf(one)]),
    ),
    isInterfaceType(type) &&
      `It is one of ${schema.getPossibleTypes(type).map(typeLink).join(', ')}.`,
  );
}

export function apiPage(): string {
  const schema = buildSchema(TYPE_DEFS);
  const groups = operationsOf(schema);
  const types = Object.values(schema.getTypeMap())
    .filter((type) => !isIntrospectionType(type) && !isSpecifiedScalarType(type))
    .filter((type) => groups.every(({ root }) => root !== type))
    .sort((a, b) => a.name.localeCompare(b.name, 'en'));
  const kinds: Record<string, (type: GraphQLNamedType) => boolean> = {
    Inputs: isInputObjectType,
    Types: (type) => isObjectType(type) || isInterfaceType(type),
    Enums: isEnumType,
    Scalars: isScalarType,
  };

  return blocks(
    INTRODUCTION,
    rolesSection(groups.flatMap(({ operations }) => operations)),
    ...groups.flatMap(({ heading, root, operations }) => [
      `## ${heading}`,
      described(root.name, root.description),
      ...operations.map(operationSection),
    ]),
    ...Object.entries(kinds).flatMap(([heading, isOfKind]) => [
      `## ${heading}`,
      ...types
        .filter(isOfKind)
        .map((type) =>
          blocks(
            `### ${code(type.name)}`,
            described(type.name, type.description),
            membersOf(type, schema),
          ),
        ),
    ]),
  );
}
