import { CONFORMANCE_TEST, pluginModule, type Template } from './template.js';

const TEST_IMPORTS = `import assert from 'node:assert/strict';
import { test } from 'node:test';
import { berth } from './berth.js';`;

const SAMPLE_INVENTORY = `nodes:
  - { id: a, cpuCores: 16, memoryMiB: 65536, usedCpuCores: 1, usedMemoryMiB: 8192 }
  - { id: b, cpuCores: 16, memoryMiB: 65536, usedCpuCores: 8, usedMemoryMiB: 40960, labels: { tier: gold } }
`;

const PLACE_HELPER = `async function place(...flags) {
  const cluster = ['--config', 'test/berth.yaml', '--inventory', 'test/cluster.yaml'];
  const decision = await berth('place', ...cluster, '--cpu', '2', ...flags);
  return decision.placements[0]?.nodeId;
}`;

/** For a strategy or a filter, whose `tests` place workloads on a sample cluster. */
export function placingFiles(
  extension: string,
  configuration: string,
  tests: string,
): Template['files'] {
  return {
    'index.js': pluginModule('', 'z', extension),
    'test/plugin.test.js': [TEST_IMPORTS, PLACE_HELPER, CONFORMANCE_TEST, tests].join('\n\n'),
    'test/cluster.yaml': SAMPLE_INVENTORY,
    'test/berth.yaml': `plugins: [../index.js]\n${configuration}\n`,
  };
}
