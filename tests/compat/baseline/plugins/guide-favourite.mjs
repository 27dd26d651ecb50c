export default ({ z }) => ({
  name: 'favourite',
  version: '1.0.0',
  sdk: '^0.1.0',
  strategies: [
    {
      name: 'favourite-zone',
      options: z.strictObject({ zone: z.string().default('east') }),
      place: ({ snapshot }, { candidates }, { zone }) => ({
        scores: Array.from(candidates, (n) => (snapshot.nodes[n].zone === zone ? 1 : 0)),
      }),
    },
  ],
});
