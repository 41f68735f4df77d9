// Installs and uninstalls Panelight's hooks in an agent's settings file, with a backup.
import { createHash } from 'node:crypto';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { CHANNEL_SCRIPT_NAME } from '../../agents/records/waiting-hooks';
import type { Host } from '../../hosts/host';
import type { HookAction, HookChange, HookStatus } from '../../model/conversations';
import { messageOf } from '../../model/wording';
import { readText } from '../../store/read-text';
import { isHardLinked, writeUserFile, writeAtomically } from '../../store/atomic-write';
import { requireEditable, hasHooks, withHooks, withoutHooks } from './edit-settings';
import { hookEntries, hookFileOf, hookSetupOf, SCRIPT, SCRIPT_NAME } from './hook-script';
import { lineDiff } from './line-diff';

function hashOf(text: string | null): string {
  return createHash('sha256').update(JSON.stringify(text)).digest('hex').slice(0, 16);
}

/** With its byte-order mark. Null if there is no such file. */
function readExactly(path: string): string | null {
  if (fs.lstatSync(path, { throwIfNoEntry: false }) === undefined) return null;
  if (!fs.existsSync(path)) throw new Error('it is a link to a file that is not there');
  readText(path);
  return fs.readFileSync(path, 'utf8');
}

/** The hooks of one kind of agent on this machine. */
export class Hooks {
  private readonly file: string;
  private readonly script: string;

  constructor(
    private readonly kind: string,
    { env, home }: Pick<Host, 'env' | 'home'>,
    private readonly folder: string,
  ) {
    this.file = hookFileOf(kind, env, home);
    this.script = join(folder, SCRIPT_NAME);
  }

  status(): HookStatus {
    const { kind, file } = this;
    try {
      const { before } = this.plan('install');
      return { kind, file, installed: hasHooks(before ?? ''), fault: null };
    } catch (error) {
      return { kind, file, installed: false, fault: messageOf(error) };
    }
  }

  /** Whether the hooks that report are all there and work, with or without those of a channel. */
  areWorking(): boolean {
    const { before, after } = this.plan('install');
    const onlyReport =
      withHooks(before ?? '', hookEntries(this.kind, this.script, false)) === before;
    return fs.existsSync(this.script) && (after === before || onlyReport);
  }

  preview(action: HookAction): HookChange {
    const { kind, file } = this;
    const { before, after } = this.plan(action);
    const diff = lineDiff(before ?? '', after ?? '');
    const note = action === 'install' && diff.length > 0 ? hookSetupOf(kind).afterInstall : null;
    return { kind, action, file, diff, basis: hashOf(before), note };
  }

  /** Gives the path of the backup, if one was made. */
  change(action: HookAction, basis: string): string | null {
    const { before, after } = this.plan(action);
    if (hashOf(before) !== basis) {
      throw new Error(`${this.file} has changed since it was shown. Nothing was done; try again.`);
    }
    if (action === 'install') this.writeScripts();
    if (after === before) return null;
    if (before !== null) fs.accessSync(this.file, fs.constants.W_OK);
    // The backup from before the first install is what uninstalling restores.
    const backup = this.backupFor(
      action === 'install' && hasHooks(before ?? '') ? 'update' : action,
    );
    if (before === null) fs.rmSync(backup, { force: true });
    else writeAtomically(backup, before, { mode: 0o600 });
    if (after === null) fs.rmSync(this.file);
    else writeUserFile(this.file, after);
    return before === null ? null : backup;
  }

  private writeScripts(): void {
    const channel = hookSetupOf(this.kind).channel?.script;
    writeAtomically(this.script, SCRIPT, { mode: 0o600 });
    if (channel) writeAtomically(join(this.folder, CHANNEL_SCRIPT_NAME), channel, { mode: 0o600 });
  }

  private backupFor(action: HookAction | 'update'): string {
    return join(this.folder, `${this.kind}-${hashOf(this.file).slice(0, 6)}-before-${action}.json`);
  }

  private plan(action: HookAction): { before: string | null; after: string | null } {
    try {
      const before = readExactly(this.file);
      requireEditable(before ?? '');
      const entries = hookEntries(this.kind, this.script);
      if (action === 'install') return { before, after: withHooks(before ?? '', entries) };
      if (before === null || !hasHooks(before)) return { before, after: before };
      // Only the backup knows whether an empty list, or the file itself, was there before.
      const original = readExactly(this.backupFor('install'));
      const untouched =
        !hasHooks(original ?? '') &&
        withoutHooks(withHooks(original ?? '', entries)) === withoutHooks(before);
      const isLink = fs.lstatSync(this.file).isSymbolicLink() || isHardLinked(this.file);
      return {
        before,
        after: untouched && (original !== null || !isLink) ? original : withoutHooks(before),
      };
    } catch (cause) {
      throw new Error(`${this.file} was left as it is, because ${messageOf(cause)}.`, { cause });
    }
  }
}
