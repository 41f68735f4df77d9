import { existsSync, lstatSync, rmSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import * as z from 'zod';
import type { Problem } from '../model/board';
import { findMisspeltKey } from '../model/misspelt-keys';
import { applyPatch, isPlainObject } from '../model/settings-patch';
import {
  DEFAULT_SETTINGS,
  describeFault,
  PRIVATE_SETTINGS,
  SETTINGS_VERSION,
  settingsSchema,
  type Settings,
  type SettingsPatch,
} from '../model/settings';
import { messageOf } from '../model/wording';
import { currentPlatform } from '../platform';
import { homeOf } from './home';
import { parseJson, readIfValid, stampOf, writeJson } from './json-file';
import { findRepeatedKey, mayRepeatKey, outline } from './json-edit';
import { readText } from './read-text';

/** Some editors move the file away for a moment while they save it. */
const REPLACING_MS = 2000;

const { shortcuts } = currentPlatform.desktop;
const DEFAULTS: Settings = { ...DEFAULT_SETTINGS, ...shortcuts };

const copySchema = z.object({ version: z.literal(1), settings: settingsSchema });

interface Contents {
  stored: Record<string, unknown>;
  settings: Settings;
}

export function readSettings(env: NodeJS.ProcessEnv): Settings {
  const { settings, goodSettings } = homeOf(env);
  return new SettingsFile(settings, goodSettings).settings;
}

/**
 * The user's settings. While the file is broken, the last good settings apply, or else the most
 * private ones.
 */
export class SettingsFile {
  settings: Settings = PRIVATE_SETTINGS;
  fault: string | null = null;
  private lastGood: Settings | null = null;
  /** Undefined forces the next `refresh` to read the file, even if it has not changed. */
  private stamp: string | null | undefined;
  private missingSince: number | null = null;

  /** The last good settings are kept at `copyPath`, for later runs and for other processes. */
  constructor(
    readonly path: string,
    private readonly copyPath: string | null = null,
  ) {
    this.refresh();
  }

  /** Whether the settings in force are the user's own. If they are not, no data may be deleted. */
  get known(): boolean {
    return this.fault === null || this.lastGood !== null;
  }

  get problem(): Omit<Problem, 'host'> | null {
    if (this.fault === null) return null;
    const inUse = this.known ? 'The last good settings' : 'The most private settings';
    const message = `${inUse} are in use, because ${this.path} is broken: ${this.fault}`;
    return { code: 'settings-broken', message };
  }

  /** Throws unless the settings are `known`. For actions that must not run on guessed settings. */
  requireKnown(): Settings {
    if (this.known) return this.settings;
    throw new Error(`Nothing was done, because ${this.path} is broken: ${this.fault}`);
  }

  /** Reads the file again if it may have changed, and says whether that changed anything. */
  refresh(): boolean {
    const stamp = stampOf(this.path) ?? linkStampOf(this.path);
    if (stamp === this.stamp) return false;
    const [before, faultBefore] = [this.settings, this.fault];
    this.stamp = stamp;
    try {
      if (stamp === null) this.handleMissingFile();
      else this.useContents(this.read());
      this.fault = null;
    } catch (error) {
      // A system error, such as too many open files, can clear up without any change to the file.
      if (error instanceof Error && 'errno' in error) this.stamp = undefined;
      // Keeps `findHeadless` as it was, so that headless agents that are already listed stay
      // listed.
      const { findHeadless } = before;
      this.fault = messageOf(error);
      if (faultBefore === null)
        this.settings = this.lastGoodSettings() ?? { ...PRIVATE_SETTINGS, findHeadless };
    }
    if (stamp !== null) this.missingSince = null;
    return this.settings !== before || this.fault !== faultBefore;
  }

  /** The contents to write: the patch applied to whatever the file holds right now. */
  contentsFor(patch: SettingsPatch): Record<string, unknown> {
    let current: Contents;
    try {
      current = this.read();
    } catch (cause) {
      const message = `Nothing was saved, because ${this.path} is broken: ${messageOf(cause)}`;
      throw new Error(message, { cause });
    }
    const stored = { version: SETTINGS_VERSION, ...current.stored };
    return parseSettings(applyPatch(stored, patch, current.settings)).stored;
  }

  private read(): Contents {
    const exists = stampOf(this.path) !== null;
    if (!exists && linkStampOf(this.path)) throw new Error('a link to it leads nowhere');
    const text = exists ? readText(this.path) : '';
    const stored = parseJson(text);
    // Editors empty the file before writing, and a full disk leaves it empty. That is not a reset.
    if (stored === undefined && this.lastGoodSettings()) {
      throw new Error(
        exists ? 'it is empty (write {} for the defaults)' : 'it has just been removed',
      );
    }
    const contents = parseSettings(stored === undefined ? {} : stored);
    const repeated =
      mayRepeatKey(text, contents.stored) && findRepeatedKey(outline(text), contents.settings);
    if (repeated)
      throw new Error(`${repeated.join('.')}: it is there twice. Keep one, or merge the two.`);
    return contents;
  }

  private useContents({ stored, settings }: Contents): void {
    this.settings = settings;
    // A file with no keys holds no choice by the user, so there is nothing to remember.
    this.remember(Object.keys(stored).length > 0 ? settings : null);
  }

  private handleMissingFile(): void {
    const folder = statSync(dirname(this.path), { throwIfNoEntry: false });
    this.missingSince ??= folder?.mtimeMs ?? 0;
    const held =
      Math.abs(Date.now() - this.missingSince) < REPLACING_MS ? this.lastGoodSettings() : null;
    this.settings = held ?? DEFAULTS;
    if (held) this.stamp = undefined;
    else this.remember(null);
  }

  private lastGoodSettings(): Settings | null {
    return (this.lastGood ??= this.readCopy());
  }

  private readCopy(): Settings | null {
    return this.copyPath === null
      ? null
      : (readIfValid(this.copyPath, copySchema)?.settings ?? null);
  }

  private remember(settings: Settings | null): void {
    this.lastGood = settings;
    if (this.copyPath === null) return;
    if (JSON.stringify(this.readCopy()) === JSON.stringify(settings)) return;
    try {
      // Removed first, so that a full disk cannot leave an old copy that is less private than the
      // file.
      rmSync(this.copyPath, { force: true });
      if (settings) writeJson(this.copyPath, { version: 1, settings });
    } catch {
      // This process keeps the settings in memory. A later one falls back to the most private
      // settings.
    }
  }
}

function parseSettings(stored: unknown): Contents {
  if (!isPlainObject(stored)) throw new Error('expected object, such as {}');
  const { data, error } = settingsSchema.safeParse({ ...shortcuts, ...stored });
  if (error) throw new Error(describeFault(error));
  const misspelt = findMisspeltKey(stored);
  if (misspelt !== null) throw new Error(misspelt);
  return { stored, settings: data };
}

/** A stamp for a dangling symbolic link at `path` or at a parent folder. Null if there is none. */
function linkStampOf(path: string): string | null {
  if (existsSync(path) || path === dirname(path)) return null;
  return lstatSync(path, { throwIfNoEntry: false }) ? `link ${path}` : linkStampOf(dirname(path));
}
