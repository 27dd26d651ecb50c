import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  // Vite would pick graphql's ES build and Node its CommonJS one, and their classes do not mix.
  resolve: { alias: [{ find: /^graphql$/, replacement: 'graphql/index.js' }] },
  test: {
    include: ['{apps,packages,plugins}/*/test/**/*.test.ts'],
    // Built packages load as they do in production.
    server: { deps: { external: [/\/dist\//] } },
    maxWorkers: Math.min(availableParallelism(), 6),
    // Many tests start a server and a database; on a busy machine that takes a while.
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});
