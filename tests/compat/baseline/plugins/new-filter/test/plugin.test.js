import assert from 'node:assert/strict';
import { test } from 'node:test';
import { berth } from './berth.js';

async function place(...flags) {
  const cluster = ['--config', 'test/berth.yaml', '--inventory', 'test/cluster.yaml'];
  const decision = await berth('place', ...cluster, '--cpu', '2', ...flags);
  return decision.placements[0]?.nodeId;
}

test('passes the conformance suite', async () => {
  const { results } = await berth('plugin', 'test', '.');
  assert.deepEqual(results.filter(({ status }) => status !== 'passed'), []);
});

test('lets a small workload go to the emptier node', async () => {
  assert.equal(await place('--memory', '4GiB'), 'a');
});

test('keeps a large workload on the gold node', async () => {
  assert.equal(await place('--memory', '16GiB'), 'b');
});
