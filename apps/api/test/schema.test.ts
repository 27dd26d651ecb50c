import { readFileSync } from 'node:fs';
import { NestFactory } from '@nestjs/core';
import { GraphQLSchemaHost } from '@nestjs/graphql';
import {
  buildClientSchema,
  buildSchema,
  getIntrospectionQuery,
  lexicographicSortSchema,
  printSchema,
} from 'graphql';
import { expect, test, vi } from 'vitest';
import { useWorlds } from './support/world.js';

const newWorld = useWorlds();
const committed = buildSchema(readFileSync(new URL('../schema.graphql', import.meta.url), 'utf8'));
const printed = (schema) => printSchema(lexicographicSortSchema(schema));

test('the served schema is the committed one', async () => {
  const api = await (await newWorld()).serve();
  const __schema = await api.send(getIntrospectionQuery());
  expect(printed(buildClientSchema({ __schema }))).toBe(printed(committed));
});

test('every operation of the schema has a resolver', async () => {
  const created = vi.spyOn(NestFactory, 'create');
  await (await newWorld()).serve();
  const { schema } = (await created.mock.results[0].value).get(GraphQLSchemaHost);
  const operations = ['query', 'mutation', 'subscription'].flatMap((kind) =>
    Object.values(schema.getRootType(kind).getFields()),
  );
  expect(operations.filter(({ resolve }) => !resolve).map(({ name }) => name)).toEqual([]);
});

test('every type and field is described', () => {
  const undescribed = Object.values(committed.getTypeMap())
    .filter(({ name }) => !name.startsWith('__'))
    .flatMap((type) => [type, ...('getFields' in type ? Object.values(type.getFields()) : [])])
    .filter(({ description }) => !description);
  expect(undescribed.map(({ name }) => name)).toEqual([]);
});

test('strategies come with their kinds and a JSON Schema of their options', async () => {
  const api = await (await newWorld()).serve();
  const strategies = await api.send('{ strategies { name version kinds optionsSchema } }');
  expect(strategies.find(({ name }) => name === 'topsis')).toMatchObject({
    kinds: expect.arrayContaining(['PLACE']),
    optionsSchema: {
      type: 'object',
      additionalProperties: false,
      properties: { memoryWeight: { default: 5, minimum: 0 } },
    },
  });
});

test('a browser is sent to GraphiQL, whose files all come from the server', async () => {
  const { url } = await (await newWorld()).serve();
  for (const path of ['/graphql', '/graphiql']) {
    expect((await fetch(url + path, { headers: { accept: 'text/html' } })).url).toBe(
      `${url}/graphiql/`,
    );
  }
  const page = await fetch(`${url}/graphiql/`);
  expect(page.headers.get('content-security-policy')).toContain("default-src 'self'");
  const links = [...(await page.text()).matchAll(/(?:src|href)="(?!data:)([^"]+)"/g)].map(
    ([, link]) => new URL(link, page.url),
  );
  expect(links.length).toBeGreaterThan(0);
  for (const link of links) {
    expect(link.origin).toBe(url);
    expect((await fetch(link, { method: 'HEAD' })).status).toBe(200);
  }
});

test('the console is served at its own addresses alone, under a strict policy', async () => {
  const { url } = await (await newWorld()).serve();
  const html = await (await fetch(url)).text();
  for (const path of ['/', '/what-if?cpu=4', '/clusters/a%2Fb.c', '/plans/1', '/history']) {
    const page = await fetch(url + path);
    expect(await page.text()).toBe(html);
    expect(page.headers.get('cache-control')).toBe('no-cache');
    expect(page.headers.get('content-security-policy')).toMatch(/^default-src 'none'; /);
    expect(page.headers.get('content-security-policy')).not.toContain('unsafe');
  }
  const links = [...html.matchAll(/(?:src|href)="([^"]+)"/g)].map(([, link]) => link);
  expect(links.length).toBeGreaterThan(0);
  for (const link of links) {
    expect(link).toMatch(/^\/assets\//);
    const asset = await fetch(url + link, { method: 'HEAD' });
    expect(asset.headers.get('cache-control')).toContain('immutable');
  }
  for (const path of ['/audit/nothing', '/assets/gone.js', '/graphq']) {
    expect((await fetch(url + path)).status).toBe(404);
  }
});
