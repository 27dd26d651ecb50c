import assert from 'node:assert/strict';
import { test } from 'node:test';
import { toInventory } from '../index.js';
import { berth } from './berth.js';

test('passes the conformance suite', async () => {
  const { results } = await berth('plugin', 'test', '.');
  assert.deepEqual(results.filter(({ status }) => status !== 'passed'), []);
});

test("turns the backend's fields into Berth's", () => {
  const hosts = [{ name: 'a', up: false, cores: 8, guests: [{ id: 7, cores: 2, ramGiB: 4 }] }];
  assert.deepEqual(toInventory({ hosts }), {
    nodes: [{ id: 'a', status: 'offline', cpuCores: 8, memoryMiB: null }],
    workloads: [{ id: '7', nodeId: 'a', cpuCores: 2, memoryMiB: 4096 }],
  });
});
