import type { Finding } from './doctor';

export const SELF_TEST_VERSION = 1;

/** In the order in which they run. */
export const STEP_TITLES = {
  tmux: 'tmux',
  app: 'App',
  terminal: 'Terminal',
  detection: 'Detection',
  icon: 'Icon',
  notification: 'Notification',
  click: 'Click',
  jump: 'Jump',
  raise: 'Raise',
};

export type StepId = keyof typeof STEP_TITLES;
export type Step = Finding & { id: StepId };

export const STEP_IDS = Object.keys(STEP_TITLES) as StepId[];

/** A step that has ended, or what the person is asked to do now. */
export type Progress = Step | { ask: string };

/** The output of `doctor --self-test --json`. */
export interface SelfTestReport {
  version: typeof SELF_TEST_VERSION;
  /** No step failed. */
  ok: boolean;
  system: string;
  steps: Step[];
}

export const REPORT_IT = 'Run the self-test again. If it fails again, report it as a bug.';
