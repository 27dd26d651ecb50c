import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    root: import.meta.dirname,
    include: ['test/*.test.ts'],
    // Built packages load as they do in production.
    server: { deps: { external: [/\/dist\//] } },
    isolate: false,
    maxWorkers: 1,
    testTimeout: 60_000,
  },
});
