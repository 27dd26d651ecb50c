// Shows why Berth bounds queries itself. If a library comes to fail one of these tests, it may be used instead.
import { ApolloArmor } from '@escape.tech/graphql-armor';
import { buildSchema, graphql, parse, validate } from 'graphql';
import { getComplexity, simpleEstimator } from 'graphql-query-complexity';
import { expect, test } from 'vitest';
import { checkLimits } from '../src/platform/graphql/query-limits.js';
import { TYPE_DEFS } from '../src/platform/graphql/schema.js';

const schema = buildSchema(TYPE_DEFS);
const times = (count, write) => Array.from({ length: count }, (_, at) => write(at)).join(' ');
const page = (first) =>
  `decisions(first: ${first}) { nodes { ... on PlaceDecision { placements { candidates(first: 6) { nodeId } } } } }`;

/** The figures that GraphQL Armor compares with its limits. */
function armorFigures({ query }) {
  const figures = { costLimit: 0, maxAliases: 0, maxDepth: 0 };
  const settings = Object.keys(figures).map((name) => [
    name,
    { n: Infinity, maxCost: Infinity, onAccept: [(_, { n }) => (figures[name] = n)] },
  ]);
  const { validationRules } = new ApolloArmor(Object.fromEntries(settings)).protect();
  expect(validate(schema, parse(query), validationRules)).toEqual([]);
  expect(figures.costLimit).toBeGreaterThan(0);
  return figures;
}

test.each([
  [
    'a page size in a variable',
    { query: `query ($n: Int) { ${page('$n')} }`, variables: { n: 5 } },
    { query: `query ($n: Int) { ${page('$n')} }`, variables: { n: 1000 } },
  ],
  [
    'a field that reads the whole history',
    { query: `{ ${times(2, (at) => `a${at}: viewer { name }`)} }` },
    { query: `{ ${times(2, (at) => `a${at}: verifyHistory { intact }`)} }` },
  ],
  [
    'a field that is repeated, whose validation takes quadratic time',
    { query: '{ events(first: 1000) { nodes { id } } }' },
    { query: `{ viewer { ${'name '.repeat(1500)} } }` },
  ],
])('no setting of GraphQL Armor admits ordinary use and refuses %s', (_, ordinary, costly) => {
  expect(() => checkLimits(ordinary)).not.toThrow();
  expect(() => checkLimits(costly)).toThrow('the limit is');
  const tightest = armorFigures(ordinary);
  for (const [limit, figure] of Object.entries(armorFigures(costly)))
    expect(figure).toBeLessThanOrEqual(tightest[limit]);
});

test('graphql-query-complexity has no figure for a request of which GraphQL runs all but one field', async () => {
  const query = `query ($id: ID = "c") { cluster(id: $id) { id } ${page(1000)} }`;
  const variables = { id: null };
  const { data } = await graphql({
    schema,
    source: query,
    variableValues: variables,
    rootValue: { decisions: { nodes: [] } },
  });
  expect(data).toEqual({ cluster: null, decisions: { nodes: [] } });

  const estimators = [simpleEstimator()];
  expect(() => getComplexity({ schema, query: parse(query), variables, estimators })).toThrow(
    'must not be null',
  );
  expect(() => checkLimits({ query, variables })).toThrow('The operation costs');
});
