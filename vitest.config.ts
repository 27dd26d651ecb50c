import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

/** The tests that start servers, commands and Postgres. */
const PROGRAM_TESTS = ['{apps/api,apps/cli,packages/client}/test/**/*.test.ts'];

/**
 * V8 spends other cores to make one thread quicker, but here no core is spare, and it would optimize
 * code that is about to end. Later versions of Node refuse the first of these flags.
 */
const NODE_20_FLAGS = [
  '--interrupt-budget=1000000',
  '--single-threaded-gc',
  '--min-semi-space-size=16',
  '--no-flush-bytecode',
];

const common = {
  execArgv: process.versions.node.startsWith('20.') ? NODE_20_FLAGS : [],
  // Vite would pick graphql's ES build and Node its CommonJS one, and their classes do not mix.
  alias: [{ find: /^graphql$/, replacement: 'graphql/index.js' }],
  // Tests call no outside host, and each of their hundreds of processes would parse this bundle.
  env: { NODE_EXTRA_CA_CERTS: '' },
  // Built packages load as they do in production.
  server: { deps: { external: [/\/dist\//] } },
  // Loading the server anew for each file would take longer than most files' tests.
  isolate: false,
  restoreMocks: true,
  unstubEnvs: true,
  unstubGlobals: true,
  // Many tests start a server and a database; on a busy machine that takes a while.
  testTimeout: 60_000,
  hookTimeout: 60_000,
};

export const forPrograms = {
  ...common,
  globalSetup: ['tests/support/global-setup.ts'],
};

export default defineConfig({
  test: {
    // Tests spend about half of their time waiting for a poll or a job.
    maxWorkers: Math.min(2 * availableParallelism(), 8),
    // They run in the order of their names, so the short tests fill the time at the end.
    projects: [
      { test: { ...forPrograms, name: 'programs', include: PROGRAM_TESTS } },
      {
        test: {
          ...common,
          name: 'units',
          include: ['{apps,packages,plugins}/*/test/**/*.test.ts'],
          exclude: [...PROGRAM_TESTS, '**/node_modules/**'],
        },
      },
    ],
  },
});
