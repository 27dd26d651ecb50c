// A strategy that the console has never heard of, with an option of each sort and no terms.
import { z } from '@berth/sdk';

export default {
  name: 'favourite',
  version: '1.0.0',
  sdk: '^0.1.0',
  strategies: [
    {
      name: 'favourite',
      options: z.object({
        node: z.string().default(''),
        bonus: z.number().min(0).max(0.5).default(0.25),
        enabled: z.boolean().default(true),
        shunned: z.array(z.string()).default([]),
      }),
      place: ({ snapshot }, { candidates }, { node, bonus, enabled, shunned }) => ({
        scores: Array.from(candidates, (index) => {
          const id = snapshot.nodes[index].id;
          return shunned.includes(id) ? 0 : 0.5 + (enabled && id === node ? bonus : 0);
        }),
      }),
    },
    {
      name: 'broken',
      place() {
        throw new Error('It always throws.');
      },
    },
  ],
};
