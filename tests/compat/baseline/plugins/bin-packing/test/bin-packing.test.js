import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertConforms, checkPlugin, GiB, node, placeWith, vm, workload } from '@berth/testkit';
import plugin, { binPacking } from '../dist/index.js';

const inventory = {
  nodes: [node('empty'), node('much-cpu'), node('much-memory')],
  workloads: [
    workload('encoder', 'much-cpu', { cpuCores: 10 }),
    workload('cache', 'much-memory', { memoryMiB: 48 * GiB }),
  ],
};

async function nodeFor(options) {
  const { answer } = await placeWith(binPacking, { inventory, options, workloads: [vm('web')] });
  return answer.placements[0].nodeId;
}

await test('chooses the fullest node, by the resource that counts', async () => {
  assert.equal(await nodeFor({ cpuShare: 1 }), 'much-cpu');
  assert.equal(await nodeFor({ cpuShare: 0 }), 'much-memory');
});

await test('conforms', async () => {
  assertConforms(await checkPlugin(plugin));
});
