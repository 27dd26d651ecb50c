import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { checkPlugin, variedCluster } from '@berth/testkit';
import { expect, onTestFinished, test } from 'vitest';
import plugin from '../src/index.js';

test('passes the conformance suite', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'berth-inventory-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const options = { file: join(folder, 'cluster.json') };
  writeFileSync(options.file, JSON.stringify(variedCluster(1).inventory));
  const results = await checkPlugin(plugin, { options });
  expect(results.filter(({ status }) => status !== 'passed')).toEqual([]);
});
