import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { check, release, update } from '../src/commands.mjs';

const released = {
  types: 'export declare class Secret {}\n',
  runtime: 'Secret (function)\n',
  schema: 'type Query { a: Int b: Int }',
};

function afterRelease() {
  const folder = mkdtempSync(join(tmpdir(), 'berth-compat-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  release(folder, released);
  return folder;
}

const failure = (text) => ({
  passed: false,
  lines: expect.arrayContaining([expect.stringContaining(text)]),
});

test('an addition passes once the report is regenerated', () => {
  const folder = afterRelease();
  const grown = { ...released, types: `${released.types}export type Id = string;\n` };
  expect(check(folder, grown)).toEqual(failure('out of date'));
  update(folder, grown);
  expect(check(folder, grown).passed).toBe(true);
});

test.each([
  [{ types: 'export interface Secret {}\n' }, 'SDK: Secret is no longer exported'],
  [{ runtime: '\n' }, 'SDK: Secret (function) is no longer there at run time'],
  [{ schema: 'type Query { a: Int }' }, 'GraphQL: Query.b was removed'],
])('regenerating does not let %j through', (change, sentence) => {
  const [folder, broken] = [afterRelease(), { ...released, ...change }];
  update(folder, broken);
  expect(check(folder, broken)).toEqual(failure(sentence));
});

test('a release moves the baseline past a break only when told to', () => {
  const [folder, broken] = [afterRelease(), { ...released, schema: 'type Query { a: Int }' }];
  expect(release(folder, broken)).toEqual(failure('--breaking'));
  expect(check(folder, broken).passed).toBe(false);
  expect(release(folder, broken, { breaking: true }).passed).toBe(true);
  expect(check(folder, broken).passed).toBe(true);
});
