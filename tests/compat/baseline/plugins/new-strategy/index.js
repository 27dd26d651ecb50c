import { readFileSync } from 'node:fs';

const { name, version } = JSON.parse(readFileSync(new URL('package.json', import.meta.url), 'utf8'));

// Berth calls this with its SDK, so there is nothing to install.
export default ({ z }) => ({
  name,
  version,
  sdk: '^0.1.0',
  strategies: [
    {
      name: 'new-strategy',
      description: 'Chooses the node with the most, or the least, memory in use.',
      options: z.strictObject({ prefer: z.enum(['fullest', 'emptiest']).default('fullest') }),

      // `candidates` are the nodes that fit. Give each a score from 0 to 1; the highest wins.
      place({ nodes }, { workload, candidates }, { prefer }) {
        const scores = Array.from(candidates, (node) => {
          const used = nodes.usedMemoryMiB[node] + workload.memoryMiB;
          const fullness = Math.min(1, used / nodes.memoryMiB[node]);
          return prefer === 'fullest' ? fullness : 1 - fullness;
        });
        return { scores };
      },
    },
  ],
});
