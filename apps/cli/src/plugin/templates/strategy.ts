import { placingFiles } from './placing.js';
import type { Template } from './template.js';

export function strategyTemplate(name: string): Template {
  const configuration = `defaultPolicy:
  place: { strategy: '${name}', options: { prefer: fullest } }`;
  const strategy = `  strategies: [
    {
      name: '${name}',
      description: 'Chooses the node with the most, or the least, memory in use.',
      options: z.strictObject({ prefer: z.enum(['fullest', 'emptiest']).default('fullest') }),

      // \`candidates\` are the nodes that fit. Give each a score from 0 to 1; the highest wins.
      place({ nodes }, { workload, candidates }, { prefer }) {
        const scores = Array.from(candidates, (node) => {
          const used = nodes.usedMemoryMiB[node] + workload.memoryMiB;
          const fullness = Math.min(1, used / nodes.memoryMiB[node]);
          return prefer === 'fullest' ? fullness : 1 - fullness;
        });
        return { scores };
      },
    },
  ],`;
  const tests = `test('chooses the fullest node', async () => {
  assert.equal(await place('--memory', '4GiB'), 'b');
});

test('chooses the emptiest node when asked to', async () => {
  assert.equal(await place('--memory', '4GiB', '--option', 'prefer=emptiest'), 'a');
});
`;
  return {
    purpose: 'A placement strategy for Berth. It chooses a node by the memory in use.',
    configuration,
    files: placingFiles(strategy, configuration, tests),
  };
}
