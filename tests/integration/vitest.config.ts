import { defineConfig } from 'vitest/config';
import usual from '../../vitest.config.js';

export default defineConfig({
  ...usual,
  test: {
    ...usual.test,
    include: ['tests/integration/*/*.test.ts'],
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
