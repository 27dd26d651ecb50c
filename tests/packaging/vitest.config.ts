import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['tests/packaging/*.test.ts'],
    reporters: ['verbose'],
    // With a cold cache, the installs wait for the registry.
    testTimeout: 600_000,
  },
});
