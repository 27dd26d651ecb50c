import { defineConfig } from 'vitest/config';
import { forPrograms } from '../../vitest.config.js';

export default defineConfig({
  test: {
    ...forPrograms,
    include: ['tests/integration/*/*.test.ts'],
    // They mostly wait, so all start at once.
    maxWorkers: 3,
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
