import { readFileSync } from 'node:fs';

const { name, version } = JSON.parse(readFileSync(new URL('package.json', import.meta.url), 'utf8'));

// Berth calls this with its SDK, so there is nothing to install.
export default ({ z }) => ({
  name,
  version,
  sdk: '^0.1.0',
  filters: [
    {
      name: 'new-filter',
      description: 'Keeps large workloads on the nodes labelled tier=gold.',
      options: z.strictObject({ largeGiB: z.number().positive().default(16) }),

      // One entry for each node of the snapshot: true where the workload may go.
      filter({ snapshot }, workload, { largeGiB }) {
        const isLarge = workload.memoryMiB >= largeGiB * 1024;
        return {
          allowed: snapshot.nodes.map(({ labels }) => !isLarge || labels.tier === 'gold'),
          reason: `a workload of ${largeGiB} GiB or more needs the label tier=gold`,
        };
      },
    },
  ],
});
