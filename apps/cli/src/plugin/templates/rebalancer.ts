import { CONFORMANCE_TEST, decidingFiles, pluginModule, type Template } from './template.js';

const IMPORTS = `import { Balance, planFields, planMoves, positionsOf } from '@berth/scoring';

const MEMORY_ALONE = { objective: 'blended', cpuWeight: 0, memoryWeight: 1 };
`;

const INVENTORY = `nodes:
  - { id: a, cpuCores: 16, memoryMiB: 65536 }
  - { id: b, cpuCores: 16, memoryMiB: 65536 }
workloads:
  - { id: db, nodeId: a, cpuCores: 2, memoryMiB: 16384 }
  - { id: web, nodeId: a, cpuCores: 2, memoryMiB: 16384 }
`;

const CLUSTER = `const cluster = ['--config', 'test/berth.yaml', '--inventory', 'test/cluster.yaml'];`;

const TESTS = `test('evens out the memory', async () => {
  const { migrations, objectiveValue } = await berth('rebalance', ...cluster);
  assert.deepEqual(migrations.map((move) => [move.workloadId, move.toNodeId]), [['db', 'b']]);
  assert.deepEqual(objectiveValue, { name: 'memory imbalance', before: 1, after: 0 });
});

test('empties a node', async () => {
  const { migrations } = await berth('evacuate', 'a', ...cluster);
  assert.deepEqual(migrations.map((move) => move.toNodeId), ['b', 'b']);
});
`;

export function rebalancerTemplate(name: string): Template {
  const configuration = `defaultPolicy:
  rebalance: { strategy: '${name}', options: { costTolerance: 0.2 } }`;
  const strategy = `  strategies: [
    {
      name: '${name}',
      description: 'Moves workloads until the nodes have the same share of their memory in use.',
      options: z.strictObject({ costTolerance: planFields.costTolerance }),

      // The figure that the moves lower. Berth asks for it before the plan, and after each move.
      objective: ({ nodes }) => ({
        name: 'memory imbalance',
        value: new Balance({ ...nodes, counted: positionsOf(nodes.ready) }, MEMORY_ALONE).figure,
      }),

      // \`planMoves\` takes the best move again and again. For a search of your own, take each
      // workload from \`request.movables\` and each node from \`view.whatIf.targets\`.
      migrate(view, request, { costTolerance }) {
        const { moves } = planMoves(view, request, { ...MEMORY_ALONE, costTolerance });
        const reasonFor = (node) => \`\${view.snapshot.nodes[node].id} has memory to spare\`;
        return { moves: moves.map((move) => ({ ...move, reason: reasonFor(move.node) })) };
      },
    },
  ],`;
  const module = pluginModule(IMPORTS, 'z', strategy);
  return {
    purpose: 'A rebalancing strategy for Berth. It evens out the memory in use.',
    configuration,
    files: decidingFiles(module, configuration, INVENTORY, [CLUSTER, CONFORMANCE_TEST, TESTS]),
  };
}
