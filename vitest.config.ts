import { defineConfig } from 'vitest/config';

const NEED_X_DESKTOP = [
  'test/{e2e,packaging,renderer}/**',
  'test/terminals/x11.test.ts',
  'test/**/*.linux.test.ts',
];

const leftOut = process.platform === 'linux' ? [] : NEED_X_DESKTOP;
if (leftOut.length > 0) console.warn(`Left out, as they need Linux: ${leftOut.join(', ')}`);

export default defineConfig({
  test: {
    testTimeout: 60_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 20_000, interval: 50 } },
    maxWorkers: 2,
    include: ['test/**/*.test.ts'],
    exclude: ['test/rig/**', ...leftOut],
  },
});
