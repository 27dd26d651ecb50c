import { placingFiles } from './placing.js';
import type { Template } from './template.js';

export function filterTemplate(name: string): Template {
  const configuration = `defaultPolicy:
  filters: [{ name: '${name}', options: { largeGiB: 16 } }]`;
  const filter = `  filters: [
    {
      name: '${name}',
      description: 'Keeps large workloads on the nodes labelled tier=gold.',
      options: z.strictObject({ largeGiB: z.number().positive().default(16) }),

      // One entry for each node of the snapshot: true where the workload may go.
      filter({ snapshot }, workload, { largeGiB }) {
        const isLarge = workload.memoryMiB >= largeGiB * 1024;
        return {
          allowed: snapshot.nodes.map(({ labels }) => !isLarge || labels.tier === 'gold'),
          reason: \`a workload of \${largeGiB} GiB or more needs the label tier=gold\`,
        };
      },
    },
  ],`;
  const tests = `test('lets a small workload go to the emptier node', async () => {
  assert.equal(await place('--memory', '4GiB'), 'a');
});

test('keeps a large workload on the gold node', async () => {
  assert.equal(await place('--memory', '16GiB'), 'b');
});
`;
  return {
    purpose: 'A filter for Berth. It keeps large workloads on the nodes labelled `tier=gold`.',
    configuration,
    files: placingFiles(filter, configuration, tests),
  };
}
