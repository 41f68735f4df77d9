import { defineConfig } from 'vitest/config';
import { electronPool } from './test/support/electron-pool.ts';
import { SlowestFirst } from './test/support/slowest-first.ts';

/** Tests that need no desktop, no system package and no build. */
const UNIT = [
  'test/**/*.unit.test.ts',
  'test/agents/*.test.ts',
  'test/actions/{answer-fields,boxes,wording}.test.ts',
  'test/alerts/{plan,ssh-duplicates}.test.ts',
  'test/conversations/{arguments,arrange,decide,timeline}.test.ts',
  'test/desktop/placement.test.ts',
  'test/hosts/ssh-config.test.ts',
  'test/icons.test.ts',
  'test/monitor/{attention,disagreement,episode,missed-turn,reset-time,track}.test.ts',
  'test/renderer/popover/{actions,layout,phrases,scale}.test.ts',
  'test/renderer/preferences/edits.test.ts',
  'test/setup/bootstrap.test.ts',
  'test/sources/transcripts.test.ts',
  'test/store/{format-1,settings-file}.test.ts',
  'test/tmux/spans.test.ts',
  'test/terminals/{documented,linux}.test.ts',
];

const NEED_SQLITE = ['test/**/*.sqlite.test.ts'];

// Each of these two takes about 80 CPU seconds, so it has a script of its own beside `npm test`.
const PACKAGING = ['test/packaging/**/*.test.ts'];
const AIM = ['test/e2e/aim.test.ts'];

// The ntfy server comes through micromamba, which `npm test` does without.
const NEED_NTFY = ['test/**/*.ntfy.test.ts'];
const SMOKE = ['test/smoke.test.ts'];
const APART = [...SMOKE, ...UNIT, ...NEED_SQLITE, ...PACKAGING, ...AIM, ...NEED_NTFY];

/** These use X11, D-Bus, /proc or namespaces. In other files such a test says "needs Linux". */
const NEED_LINUX = [
  'test/**/*.linux.test.ts',
  'test/e2e/{aim,desktop,desktop-faults,host-alerts,pages,preferences,privacy,surfaces}.test.ts',
  'test/packaging/**',
  'test/renderer/popover/placement.test.ts',
  'test/terminals/x11.test.ts',
];

const leftOut = process.platform === 'linux' ? [] : NEED_LINUX;
if (leftOut.length > 0) console.warn(`Left out, as they need Linux:\n  ${leftOut.join('\n  ')}`);

export default defineConfig({
  test: {
    testTimeout: 60_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 20_000, interval: 100 } },
    // More than there are cores, since most tests mostly wait.
    maxWorkers: 7,
    sequence: { sequencer: SlowestFirst },
    projects: [
      {
        extends: true,
        // With no PATH, a test that needs a system package fails even where that is installed.
        test: { name: 'unit', include: UNIT, isolate: false, env: { PATH: '/nonexistent' } },
      },
      {
        extends: true,
        test: {
          name: 'sqlite',
          include: NEED_SQLITE,
          pool: electronPool,
          execArgv: ['--disable-warning=ExperimentalWarning'],
        },
      },
      {
        extends: true,
        test: {
          name: 'system',
          include: ['test/**/*.test.ts'],
          exclude: ['test/rig/**', ...APART, ...leftOut],
        },
      },
      { extends: true, test: { name: 'packaging', include: PACKAGING, exclude: leftOut } },
      { extends: true, test: { name: 'phone', include: NEED_NTFY } },
      { extends: true, test: { name: 'smoke', include: SMOKE } },
      { extends: true, test: { name: 'aim', include: AIM, exclude: leftOut } },
    ],
  },
});
