import { readdirSync, readFileSync } from 'node:fs';
import { exampleOperations } from '@berth/explorer';
import {
  buildSchema,
  getIntrospectionQuery,
  getNamedType,
  isAbstractType,
  isLeafType,
} from 'graphql';
import { describe, expect, test } from 'vitest';
import { parseBounded } from '../src/platform/graphql/bounded-query.js';
import { costOf } from '../src/platform/graphql/cost.js';
import { FIELD_PRICES, LIST_LENGTHS } from '../src/platform/graphql/prices.js';
import { checkLimits } from '../src/platform/graphql/query-limits.js';
import { TYPE_DEFS } from '../src/platform/graphql/schema.js';
import { shapeOf } from '../src/platform/http/json-shape.js';

const schema = buildSchema(TYPE_DEFS);
const times = (count, write) => Array.from({ length: count }, (_, at) => write(at)).join(' ');

function refusalOf(query, more = {}) {
  try {
    return checkLimits({ query, ...more });
  } catch (error) {
    return { message: error.message, ...error.extensions };
  }
}

function cost(query, variables = {}) {
  const bounded = parseBounded(query);
  return costOf(bounded, bounded.document.definitions[0], (name) => variables[name]);
}

describe('real use is within the limits', () => {
  /** Every field there is, which holds whatever the console, the CLI or a client selects. */
  function everything(field, sizes, isWanted = () => true) {
    const type = getNamedType(field.type);
    const head = field.name in sizes ? `${field.name}(first: ${sizes[field.name]})` : field.name;
    if (isLeafType(type)) return head;
    const parts = (isAbstractType(type) ? schema.getPossibleTypes(type) : [type]).map((one) => {
      const fields = Object.values(one.getFields())
        .filter((inner) => isWanted(`${one.name}.${inner.name}`))
        .map((inner) => everything(inner, sizes, isWanted));
      return `... on ${one.name} { __typename ${fields.join(' ')} }`;
    });
    return `${head} { ${parts.join(' ')} }`;
  }

  test.each(['query', 'mutation', 'subscription'])(
    'all that any %s can select, at a large page or with every candidate',
    (kind) => {
      const pages = {
        decisions: 400,
        events: 1000,
        actions: 1000,
        backtests: 100,
        workloads: 1000,
      };
      for (const field of Object.values(schema.getRootType(kind).getFields())) {
        const sizes = field.name in pages ? pages : { candidates: 10_000 };
        // It reads the cluster as it is now, and is meant for one plan.
        const isWanted = (inner) => !(field.name in pages && inner.endsWith('.evacuation'));
        const refusal = refusalOf(`${kind} { ${everything(field, sizes, isWanted)} }`);
        expect([field.name, refusal]).toEqual([field.name, undefined]);
      }
    },
  );

  test('the largest page of decisions, with every field that the last release had', () => {
    const { decisions } = schema.getQueryType().getFields();
    const baseline = new URL('../../../tests/compat/baseline/schema.graphql', import.meta.url);
    const released = buildSchema(readFileSync(baseline, 'utf8'));
    const isWanted = (field) => {
      const [type, name] = field.split('.');
      return released.getType(type)?.getFields()[name] !== undefined;
    };
    expect(
      refusalOf(`{ ${everything(decisions, { decisions: 1000 }, isWanted)} }`),
    ).toBeUndefined();
  });

  test("introspection, the explorer's examples and the manual's", () => {
    const docs = new URL('../../../docs/', import.meta.url);
    const documented = readdirSync(docs, { recursive: true })
      .filter((file) => file.endsWith('.md'))
      .flatMap((file) => [
        ...readFileSync(new URL(file, docs), 'utf8').matchAll(/```graphql\n(.*?)```/gs),
      ])
      .map(([, query]) => query)
      .filter((query) => /^(query|mutation|subscription|\{)/.test(query));
    expect(documented.length).toBeGreaterThan(2);
    const all = { specifiedByUrl: true, schemaDescription: true, inputValueDeprecation: true };
    for (const query of [getIntrospectionQuery(all), ...exampleOperations, ...documented])
      expect([query, refusalOf(query)]).toEqual([query, undefined]);
  });

  test('a full batch written into the query', () => {
    const workloads = times(
      500,
      (at) => `{\n name: "w${at}"\n cpuCores: 1\n memoryMiB: 2\n labels: { a: "b", c: "d" }
        disks: [{ sizeGiB: 1 }, { sizeGiB: 2 }]\n affinity: [{ group: "x", mode: APART }]\n}`,
    );
    const query = `mutation { place(input: { clusterId: "c", workloads: [${workloads}] }) { id } }`;
    expect(refusalOf(query)).toBeUndefined();
  });
});

describe('the size of a query', () => {
  const aliases = (count) => times(count, (at) => `a${at}: name`);
  const nested = (levels, open, close) => open.repeat(levels) + close.repeat(levels);

  // Each query reaches the figure that it is given.
  test.each([
    ['queryLength', 2 ** 20, (count) => '{ __typename }'.padEnd(count)],
    ['queryLines', 10_000, (count) => `${'\r\n'.repeat(count - 1)}{ __typename }`],
    ['queryTokens', 50_000, (count) => `{ a(b: [${'1 '.repeat(count - 9)}]) }`],
    ['queryNesting', 64, (count) => `{ a(b: ${nested(count - 1, '[', ']')}) }`],
    ['operations', 50, (count) => times(count, (at) => `query Q${at} { __typename }`)],
    ['fragments', 200, (count) => times(count, (at) => `fragment F${at} on Query { a }`)],
    ['selections', 3000, (count) => `{ viewer { ${aliases(count - 1)} } }`],
    [
      'depth',
      20,
      (count) =>
        `{ a { ...F } } fragment F on A ${'{ a '.repeat(count - 1)}${'}'.repeat(count - 1)}`,
    ],
    [
      'repeats',
      100,
      (count) =>
        `{ viewer { name ...F } ... { viewer { ${'name '.repeat(count - 2)} } } } fragment F on Viewer { name }`,
    ],
    [
      'expandedSelections',
      10_000,
      (count) =>
        `{ ${times(9, (at) => `v${at}: viewer { ...F }`)} viewer { ${aliases(count - 9919)} } } fragment F on Viewer { ${aliases(990)} }`,
    ],
  ])('%s may reach %i and no more', (limit, maximum, queryOf) => {
    expect(refusalOf(queryOf(maximum))).toBeUndefined();
    const [most, reached] = [maximum, maximum + 1].map((count) => count.toLocaleString('en-US'));
    expect(refusalOf(queryOf(maximum + 1))).toEqual({
      code: 'LIMIT_EXCEEDED',
      limit,
      maximum,
      actual: maximum + 1,
      retryable: false,
      message: expect.stringMatching(new RegExp(` ${reached} .*the limit is ${most}\\. \\w`)),
    });
  });

  test('nesting that would overflow the parser is refused before it', () => {
    expect(refusalOf(nested(20_000, '{a', '}'))).toMatchObject({ limit: 'queryNesting' });
  });

  test('fragments that double at each level are measured without being written out, used or not', () => {
    const chain = times(90, (at) => `fragment F${at} on Query { ...F${at + 1} ...F${at + 1} }`);
    for (const operation of ['{ ...F0 }', '{ __typename }'])
      expect(refusalOf(`${operation} ${chain}`)).toMatchObject({ limit: 'expandedSelections' });
  });

  test('fragments in a cycle are refused', () => {
    const query = '{ ...A } fragment A on Query { ...B } fragment B on Query { ...A }';
    expect(refusalOf(query)).toMatchObject({ code: 'GRAPHQL_VALIDATION_FAILED' });
  });
});

describe('cost', () => {
  const page = (declared, first) => `query ${declared} { events${first} { nodes { id } } }`;
  const ofPage = (first) => 20_000 + first * 51;

  test.each([
    ['', '(first: 7)', {}, 7],
    ['', '', {}, 50],
    ['', '(first: null)', {}, 50],
    ['', '(first: -9)', {}, 0],
    ['($n: Int)', '(first: $n)', { n: 7 }, 7],
    ['($n: Int)', '(first: $n)', {}, 50],
    ['($n: Int = 900)', '(first: $n)', {}, 900],
    ['($n: Int = 900)', '(first: $n)', { n: 7 }, 7],
    ['($n: Int = 1)', '(first: $n)', { n: null }, 50],
  ])('query %s { events%s } with %j counts %i', (declared, first, variables, count) => {
    expect(cost(page(declared, first), variables)).toBe(ofPage(count));
  });

  test('nested lists multiply, and aliases and fragments add', () => {
    expect(cost('{ clusters { nodes { id zone } } }')).toBe(20_000 + 10 * (1 + 1000 * 2));
    const twice = '{ a: viewer { ...F } b: viewer { ... { ...F } } } fragment F on Viewer { name }';
    expect(cost(twice)).toBe(2 * cost('{ viewer { name } }'));
  });

  test('a batch counts as written out or as sent, and so does the same query again', () => {
    const place = (input) => `place(input: ${input}) { placements { nodeId } }`;
    expect(cost(`mutation { ${place('{ workloads: [{}, {}, {}] }')} }`)).toBe(
      5000 + 2 * 200 + 1 + 3,
    );
    const query = `mutation ($in: PlaceInput!) { ${times(30, (at) => `p${at}: ${place('$in')}`)} }`;
    const verdict = (length) =>
      refusalOf(query, { variables: { in: { workloads: Array.from({ length }) } } })?.limit;
    expect([1, 500, 1].map(verdict)).toEqual([undefined, 'cost', undefined]);
  });

  test('an interface costs as its dearest type', () => {
    const plan = '... on MigrationDecision { nodes { nodeId } }';
    const both = `{ decision(id: 1) { ... on Decision { ${plan} } ... on PlaceDecision { id } } }`;
    expect(cost(both)).toBe(cost(`{ decision(id: 1) { ${plan} } }`));
    expect(cost(both)).toBe(200 + 1 + 100);
  });

  test.each([
    ['query', 'replay(decisionId: 1) { status }', 99],
    ['query', 'verifyHistory { intact }', 1],
    ['mutation', 'rebalance(input: {}) { id }', 19],
    ['mutation', 'place(input: {}) { id }', 399],
  ])('a %s may have %s %i times', (kind, field, most) => {
    const repeated = (count) => `${kind} { ${times(count, (at) => `a${at}: ${field}`)} }`;
    expect(refusalOf(repeated(most))).toBeUndefined();
    expect(refusalOf(repeated(most + 1))).toMatchObject({ limit: 'cost', maximum: 2_000_000 });
  });

  test('a remembered query is priced anew for other variables or another operation', () => {
    const fields =
      'nodes { ... on PlaceDecision { placements { candidates(first: $top) { nodeId } } } }';
    const query = `query Few($top: Int) { decisions(first: 5) { ${fields} } }
      query Many($top: Int = 6) { decisions(first: 1000) { ${fields} } }`;
    const verdict = (operationName, variables) =>
      refusalOf(query, { operationName, variables })?.limit ?? 'passes';
    expect([
      verdict('Many', { top: 5 }),
      verdict('Many', { top: 6 }),
      verdict('Many', { top: null }),
      verdict('Many', null),
      verdict('Few', { top: 6 }),
      verdict('Many', { top: 6 }),
    ]).toEqual(['passes', 'cost', 'passes', 'cost', 'passes', 'cost']);
  });

  test('every price is of a field that exists', () => {
    const unknown = Object.keys({ ...FIELD_PRICES, ...LIST_LENGTHS }).filter((coordinate) => {
      const [type, field] = coordinate.split('.');
      return !schema.getType(type)?.getFields()[field];
    });
    expect(unknown).toEqual([]);
  });
});

test("JSON's shape leaves out what is in its strings", async () => {
  const json = JSON.stringify({ 'a[{': ['\\', '",[[[', 'é,'], b: { c: [1] } });
  expect(await shapeOf(Buffer.from(json))).toMatchObject({ depth: 3, values: 8 });
});
