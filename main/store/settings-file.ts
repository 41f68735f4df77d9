import { DEFAULT_SETTINGS, describeFault, settingsSchema, type Settings } from '../model/settings';
import { messageOf } from '../model/wording';
import { readJson, stampOf } from './json-file';

/** The settings as the file now has them, or the defaults while it is broken. */
export class SettingsFile {
  settings: Settings = DEFAULT_SETTINGS;
  fault: string | null = null;
  private stamp: string | null = null;

  constructor(readonly path: string) {
    this.refresh();
  }

  /** Reads the file again if it has changed, and says whether it had. */
  refresh(): boolean {
    const stamp = stampOf(this.path);
    if (stamp === this.stamp) return false;
    this.stamp = stamp;
    try {
      const { data, error } = settingsSchema.safeParse(readJson(this.path) ?? {});
      this.settings = data ?? DEFAULT_SETTINGS;
      this.fault = error ? describeFault(error) : null;
    } catch (error) {
      this.settings = DEFAULT_SETTINGS;
      this.fault = messageOf(error);
    }
    return true;
  }

  /** What to write so that the file gives `next`, keeping all else that the person put in it. */
  contentsFor(next: Settings): Record<string, unknown> {
    this.refresh();
    if (this.fault !== null) {
      throw new Error(`Nothing was saved, because ${this.path} is broken: ${this.fault}`);
    }
    return { version: next.version, ...withChanges(readJson(this.path), this.settings, next) };
  }
}

type Plain = Record<string, unknown>;

function isPlain(value: unknown): value is Plain {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function withChanges(stored: unknown, before: Plain, after: Plain): Plain {
  const result: Plain = isPlain(stored) ? { ...stored } : {};
  for (const key of new Set([...Object.keys(before), ...Object.keys(after)])) {
    const [was, now] = [before[key], after[key]];
    if (JSON.stringify(was) === JSON.stringify(now)) continue;
    if (now === undefined) delete result[key];
    else result[key] = isPlain(was) && isPlain(now) ? withChanges(result[key], was, now) : now;
  }
  return result;
}
