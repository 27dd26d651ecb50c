import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: { root: import.meta.dirname, isolate: false, maxWorkers: 1, testTimeout: 60_000 },
});
