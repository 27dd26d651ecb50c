import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildSchema, getOperationAST, parse, validate } from 'graphql';
import { expect, it } from 'vitest';
import { exampleOperations, explorerRoot } from '../src/index.js';

const schema = buildSchema(
  readFileSync(new URL('../../api/schema.graphql', import.meta.url), 'utf8'),
);

const nameOf = (query) => getOperationAST(parse(query)).name?.value;

it.each(exampleOperations.map((query) => ({ name: nameOf(query), query })))(
  '$name is valid, titles its tab and needs no variables',
  ({ name, query }) => {
    const document = parse(query);
    expect(validate(schema, document)).toEqual([]);
    expect(name).toBeDefined();
    expect(getOperationAST(document).variableDefinitions).toEqual([]);
  },
);

it('has no example that changes a backend until an id is pasted in', () => {
  const rootFields = exampleOperations
    .filter((query) => !query.includes('"PASTE_'))
    .flatMap((query) =>
      getOperationAST(parse(query)).selectionSet.selections.map(({ name }) => name.value),
    );
  expect(rootFields).toEqual(
    expect.arrayContaining(['rebalance', 'evacuate', 'scaleIn', 'scaleOut']),
  );
  expect(rootFields).not.toContain('execute');
  expect(rootFields).not.toContain('reportAction');
});

it('builds a page whose scripts, styles and fonts are all its own', () => {
  const read = (file) => readFileSync(join(explorerRoot, file), 'utf8');
  const links = [...read('index.html').matchAll(/(?:src|href)="(?!data:)(.*?)"/g)].map(
    ([, link]) => link,
  );
  expect(links).toEqual(['main.css', 'main.js']);
  expect(links.filter((link) => !existsSync(join(explorerRoot, link)))).toEqual([]);
  expect(read('main.css').match(/@import|url\((?!"?data:)/g)).toBeNull();
});
