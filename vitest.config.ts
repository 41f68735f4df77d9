import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    testTimeout: 60_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 20_000, interval: 50 } },
    maxWorkers: 2,
    include: ['test/**/*.test.ts'],
    exclude: ['test/rig/**'],
  },
});
