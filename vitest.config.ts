import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  // Vite would pick graphql's ES build and Node its CommonJS one, and their classes do not mix.
  resolve: { alias: [{ find: /^graphql$/, replacement: 'graphql/index.js' }] },
  test: {
    include: ['{apps,packages,plugins}/*/test/**/*.test.ts'],
    globalSetup: ['apps/api/test/support/run-folder.ts'],
    // Tests call no outside host, and each of their hundreds of processes would parse this bundle.
    env: { NODE_EXTRA_CA_CERTS: '' },
    // Built packages load as they do in production.
    server: { deps: { external: [/\/dist\//] } },
    // Loading the server anew for each file would take longer than most files' tests.
    isolate: false,
    restoreMocks: true,
    unstubEnvs: true,
    unstubGlobals: true,
    // Tests spend about half of their time waiting for a poll or a job.
    maxWorkers: Math.min(2 * availableParallelism(), 8),
    // Many tests start a server and a database; on a busy machine that takes a while.
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});
