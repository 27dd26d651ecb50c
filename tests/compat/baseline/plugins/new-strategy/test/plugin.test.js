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

test('chooses the fullest node', async () => {
  assert.equal(await place('--memory', '4GiB'), 'b');
});

test('chooses the emptiest node when asked to', async () => {
  assert.equal(await place('--memory', '4GiB', '--option', 'prefer=emptiest'), 'a');
});
