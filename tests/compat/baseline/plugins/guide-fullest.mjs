export default {
  name: 'fullest',
  version: '1.0.0',
  sdk: '^0.1.0',
  strategies: [
    {
      name: 'fullest',
      place: ({ nodes }, { candidates }) => ({
        scores: Array.from(candidates, (n) => nodes.usedMemoryMiB[n] / nodes.memoryMiB[n]),
      }),
    },
  ],
};
