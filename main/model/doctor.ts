export const DOCTOR_VERSION = 1;

export const CHECK_TITLES = {
  tmux: 'tmux',
  servers: 'Servers',
  hosts: 'Hosts',
  tray: 'Tray',
  notifications: 'Notifications',
  terminal: 'Terminal control',
  hooks: 'Hooks',
  settings: 'Settings',
};

/** `skipped` means that the check does not apply here, or that its result cannot be found out. */
export type Finding =
  | { status: 'ok' | 'skipped'; message: string; fix: null }
  | { status: 'warning' | 'failed'; message: string; fix: string };

/** Several checks can have the same `id`: for example, there is one for each host. */
export type Check = Finding & { id: keyof typeof CHECK_TITLES };

/** The output of `doctor --json`. */
export interface DoctorReport {
  version: typeof DOCTOR_VERSION;
  /** No check failed. */
  ok: boolean;
  checks: Check[];
  log: string;
}

export const finding = {
  ok: (message: string): Finding => ({ status: 'ok', message, fix: null }),
  skipped: (message: string): Finding => ({ status: 'skipped', message, fix: null }),
  warning: (message: string, fix: string): Finding => ({ status: 'warning', message, fix }),
  failed: (message: string, fix: string): Finding => ({ status: 'failed', message, fix }),
};
