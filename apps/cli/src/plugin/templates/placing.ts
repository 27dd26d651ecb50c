import { CONFORMANCE_TEST, decidingFiles, pluginModule } from './template.js';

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
export function placingFiles(extension: string, configuration: string, tests: string) {
  const module = pluginModule('', 'z', extension);
  return decidingFiles(module, configuration, SAMPLE_INVENTORY, [
    PLACE_HELPER,
    CONFORMANCE_TEST,
    tests,
  ]);
}
