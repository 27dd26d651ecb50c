import { expect, test } from 'vitest';
import { schemaBreaks } from '../src/schema.js';

const schema = `
  type Query { decisions(first: Int = 50, after: String): [Decision!]! preview(input: PlaceInput!): Decision }
  type Decision { id: ID! tenant: ID outcome: Outcome! }
  enum Outcome { DECIDED NO_FIT }
  input PlaceInput { clusterId: ID ttl: Int! reserve: Boolean = true zones: [ID!] = ["a"] }`;

test.each([
  ['tenant: ID', '', 'Decision.tenant was removed'],
  ['id: ID!', 'id: ID', 'Decision.id changed type'],
  [' NO_FIT', '', 'NO_FIT was removed'],
  ['clusterId: ID', 'clusterId: ID!', 'PlaceInput.clusterId changed type'],
  ['clusterId: ID', 'clusterId: ID key: ID!', 'required field key'],
  ['= 50', '= 20', 'Query.decisions(first) changed from 50 to 20'],
  ['= true', '= false', 'PlaceInput.reserve changed from true to false'],
  [' = true', '', 'PlaceInput.reserve changed from true to none'],
  ['["a"]', '["b"]', 'PlaceInput.zones changed'],
])('%j to %j breaks', (from, to, sentence) => {
  expect(schemaBreaks(schema, schema.replace(from, to))).toEqual([
    expect.stringContaining(sentence),
  ]);
});

test.each([
  ['tenant: ID', 'tenant: ID! actor: String!'],
  ['tenant: ID', '"Whose." tenant: ID @deprecated'],
  ['NO_FIT', 'NO_FIT PARTIAL'],
  ['clusterId: ID', 'clusterId: ID allowMove: Boolean! = false'],
  ['ttl: Int!', 'ttl: Int = 600'],
  ['after: String', 'after: String, before: String'],
])('%j to %j does not', (from, to) => {
  expect(schema).toContain(from);
  expect(schemaBreaks(schema, schema.replace(from, to))).toEqual([]);
});
