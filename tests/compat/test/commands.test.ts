import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { runsLongTests } from '../../support/long.js';
import { check, release, update } from '../src/commands.js';

const released = {
  report: 'export class Secret {}\n',
  runtime: 'Secret (function)\n',
  schema: 'type Query { a: Int b: Int }',
};

function afterRelease(plugins = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'berth-compat-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const path of ['baseline/plugins', 'report'])
    mkdirSync(join(folder, path), { recursive: true });
  writeFileSync(join(folder, 'report/sdk.api.md'), released.report);
  writeFileSync(join(folder, 'baseline/sdk-runtime.txt'), released.runtime);
  writeFileSync(join(folder, 'baseline/schema.graphql'), released.schema);
  for (const [name, source] of Object.entries(plugins))
    writeFileSync(join(folder, 'baseline/plugins', name), source);
  return folder;
}

const failure = (text) => ({
  passed: false,
  lines: expect.arrayContaining([expect.stringContaining(text)]),
});

test('an addition passes once the report is regenerated', async () => {
  const folder = afterRelease();
  const grown = { ...released, report: `${released.report}export type Id = string;\n` };
  expect(await check(folder, grown)).toEqual(failure('out of date'));
  await update(folder, grown);
  expect((await check(folder, grown)).passed).toBe(true);
});

test.each([
  [{ runtime: '\n' }, {}, 'SDK: Secret (function) is no longer there at run time'],
  [{ schema: 'type Query { a: Int }' }, {}, 'GraphQL: Query.b was removed'],
  [{}, { 'old.mjs': 'export default ({ gone }) => gone();' }, 'Plugin: old.mjs fails'],
])('regenerating does not let %j %j through', async (change, plugins, sentence) => {
  const [folder, broken] = [afterRelease(plugins), { ...released, ...change }];
  expect(await update(folder, broken)).toEqual(failure(sentence));
});

test.runIf(runsLongTests)(
  'a release moves the baseline past a break only when told to',
  { timeout: 180_000 },
  async () => {
    const [folder, broken] = [afterRelease(), { ...released, schema: 'type Query { a: Int }' }];
    expect(await release(folder, broken)).toEqual(failure('--breaking'));
    expect((await check(folder, broken)).passed).toBe(false);
    expect((await release(folder, broken, { breaking: true })).passed).toBe(true);
    expect(readdirSync(join(folder, 'baseline/plugins'))).toContain('guide-scaleOut.mjs');
    expect(await check(folder, broken)).toMatchObject({ passed: true });
  },
);
