import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { COMPAT } from '../src/paths.js';
import { pluginBreaks } from '../src/plugins.js';

const FROZEN = join(COMPAT, 'baseline/plugins');

// `npm run compat` runs them, and would pass if there were none.
test("the last release's plugins are in the baseline", () => {
  expect(readdirSync(FROZEN)).toEqual(
    expect.arrayContaining(['bin-packing', 'guide-fullest.mjs', 'guide-migrate.mjs', 'new-filter']),
  );
});

// Each edit makes a plugin use a name that Berth lacks, as if Berth had dropped it.
test.each([
  ['bin-packing', 'src/index.ts', 'nodes.allocatedCpuCores', /error TS\d+: Property 'gone'/],
  ['guide-fullest.mjs', '', 'nodes.usedMemoryMiB', /failed +valid answers/],
  ['new-strategy', 'index.js', 'nodes.usedMemoryMiB', /passes the conformance suite/],
])('%s fails without a name that it uses', async (name, file, used, output) => {
  const folder = mkdtempSync(join(tmpdir(), 'berth-compat-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  cpSync(join(FROZEN, name), join(folder, name), { recursive: true });
  const path = join(folder, name, file);
  writeFileSync(path, readFileSync(path, 'utf8').replace(used, 'nodes.gone'));
  expect(await pluginBreaks(folder)).toEqual([expect.stringMatching(output)]);
});
