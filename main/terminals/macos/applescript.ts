import type { RunTool } from '../run-tool';

/** A terminal that AppleScript can drive. Scripts are constants; values reach them as `argv`. */
export interface ScriptableTerminal {
  name: string;
  bundleId: string;
  /** Matches the executable of an ancestor of every shell in it. */
  process: RegExp;
  /** Selects the tab whose tty is the argument, and returns "raised" if there is one. */
  raise: string;
  /** Returns the tty of the tab in front. */
  frontTty: string;
  /** Runs the argument, a quoted command line, in a new window. */
  open?: string;
  /** Under `tmux -CC`: selects the tab of the pane whose number is the argument. */
  raisePane?: string;
  /** Some versions cannot run these scripts, and are then raised as a whole. */
  partlyScriptable?: true;
}

/** The first script for each app waits while macOS asks for consent. AppleScript gives up at 120 s. */
const CONSENT_LIMIT_MS = 130_000;

export const HOW_TO_ALLOW = 'Allow it in System Settings → Privacy & Security → Automation.';

/** The person has not let Panelight control the app. macOS does not ask a second time. */
export class Refused extends Error {
  constructor(readonly app: ScriptableTerminal) {
    super(`macOS does not let Panelight control ${app.name}. ${HOW_TO_ALLOW}`);
  }
}

const TIMED_OUT = '(-1712)';
const NOT_PERMITTED = '(-1743)';

// Unlike any command sent to an app, this neither starts it nor asks for consent.
const IS_RUNNING = `on run argv
  return application id (item 1 of argv) is running
end run`;

export async function isRunning(run: RunTool, bundleId: string): Promise<boolean> {
  return (await run(['osascript', '-e', IS_RUNNING, '--', bundleId])).stdout === 'true';
}

/** Only for what the person has just asked for, since it can bring up macOS's question. */
export async function runScript(
  run: RunTool,
  app: ScriptableTerminal,
  script: string,
  args: string[],
): Promise<string> {
  const { outcome, stdout, stderr } = await run(
    ['osascript', '-e', script, '--', ...args],
    CONSENT_LIMIT_MS,
  );
  if (outcome === 'ok') return stdout;
  if (stderr.includes(NOT_PERMITTED)) throw new Refused(app);
  if (outcome === 'timed-out' || stderr.includes(TIMED_OUT)) {
    throw new Error(
      `${app.name} did not answer. If macOS is asking for permission, allow it and try again.`,
    );
  }
  throw new Error(`Could not control ${app.name}: ${stderr.trim() || 'osascript did not run'}`);
}
