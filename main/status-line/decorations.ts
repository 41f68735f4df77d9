// Plans the tmux commands that add or remove Panelight's decorations: window markers, the queue in
// the status line, and jump keys. Pure.
import * as z from 'zod';
import type { Agent, Board } from '../model/board';
import type { Settings } from '../model/settings';
import { bind, prepend, rebind, remove, type Config } from '../tmux/config';
import { setGlobalOption, setUserOption } from '../tmux/options';
import type { Command } from '../tmux/syntax';
import { focusCommand, markerFormat, queueEntries } from './formats';

export interface Decorations {
  marker: string | null;
  segment: boolean;
  keys: Record<string, { note: string; command: string[] }>;
}

export const NO_DECORATIONS: Decorations = { marker: null, segment: false, keys: {} };

const savedSchema = z.object({
  version: z.literal(1),
  marker: z.string().nullable(),
  length: z.object({ original: z.number(), raised: z.number() }).nullable(),
  keys: z.record(
    z.string(),
    z.object({ line: z.string(), note: z.string().nullable() }).nullable(),
  ),
});

type Saved = z.infer<typeof savedSchema>;

const NOTHING_SAVED: Saved = { version: 1, marker: null, length: null, keys: {} };
const SAVED = '@panelight-saved';
const LENGTH = 'status-right-length';
const WINDOW_FORMATS = ['window-status-format', 'window-status-current-format'];
export const OPTIONS_READ = [...WINDOW_FORMATS, 'status-right', LENGTH, SAVED];

// These are prepended to the user's own formats, which therefore stay intact in tmux.
const MARKER = '#{E:@panelight-marker}';
const SEGMENT = '#{E:@panelight-segment}';
const SEGMENT_COLUMNS = 160;
const LONGEST_STATUS = 32_767;
const OUR_NOTE = 'Panelight: ';

/**
 * `focus` is the shell command for `panelight focus`. `isHere` tells if an agent is on this server.
 */
export function decorationsFor(
  switches: Settings['statusLine'],
  board: Board,
  focus: string,
  isHere: (agent: Agent) => boolean,
): Decorations {
  const keys: Decorations['keys'] = {};
  if (switches.jumpKeys) {
    keys.Tab = { note: 'next agent', command: focusCommand(focus, '--next') };
    keys.BTab = { note: 'back', command: focusCommand(focus, '--back') };
    // A digit with no entry keeps its usual meaning.
    for (const [index, agent] of queueEntries(board).entries()) {
      const pane = isHere(agent) && agent.tmux?.pane;
      keys[index + 1] = pane
        ? { note: pane, command: ['switch-client', '-t', pane] }
        : { note: agent.id, command: focusCommand(focus, agent.id) };
    }
  }
  const marker = switches.markers === 'off' ? null : markerFormat(switches.markers);
  return { marker, segment: switches.statusRight, keys };
}

/** The commands that change tmux's current config into the wanted one. Empty if they match. */
export function planDecorations(config: Config, wanted: Decorations): Command[] {
  const saved = decode(config.options.get(SAVED));
  const length = planLength(config, saved, wanted.segment);
  const keys = planKeys(config, saved, wanted.keys);
  const next: Saved = { version: 1, marker: wanted.marker, length: length.saved, keys: keys.saved };
  const changes = [
    ...(saved.marker === next.marker
      ? []
      : [setUserOption('@panelight-marker', next.marker ?? '')]),
    ...(!saved.length === !next.length
      ? []
      : [setUserOption('@panelight-segment', wanted.segment ? '#{@panelight-queue}' : '')]),
    ...WINDOW_FORMATS.flatMap((name) => planFormat(config, name, MARKER, wanted.marker !== null)),
    ...planFormat(config, 'status-right', SEGMENT, wanted.segment),
    ...length.commands,
    ...keys.commands,
  ];
  if (encode(next) === encode(saved)) return changes;
  // The user's original values are saved before any change, and dropped only once they are
  // restored.
  const during = encode({
    version: 1,
    marker: next.marker ?? saved.marker,
    length: next.length ?? saved.length,
    keys: { ...saved.keys, ...next.keys },
  });
  return [setUserOption(SAVED, during), ...changes, setUserOption(SAVED, encode(next))];
}

function planFormat(config: Config, name: string, format: string, wanted: boolean): Command[] {
  const value = config.options.get(name);
  if (value === undefined) return [];
  if (value.includes(format)) return wanted ? [] : [remove(name, format, value)];
  // Adds nothing if the user's own format already shows this, as after `panelight tmux-config`.
  const theirOwn = format === MARKER ? /@agent-(state|status|marker)/ : /@panelight-queue/;
  return wanted && !theirOwn.test(value) ? prepend(name, format, value) : [];
}

function planLength(
  config: Config,
  { length }: Saved,
  wanted: boolean,
): { commands: Command[]; saved: Saved['length'] } {
  const current = Number(config.options.get(LENGTH));
  // A length other than the one that Panelight set was chosen by the user, so it is the original.
  const original = current === length?.raised ? length.original : current;
  const raised = original === 0 ? 0 : Math.min(original + SEGMENT_COLUMNS, LONGEST_STATUS);
  const target = wanted ? raised : original;
  return {
    commands: target === current ? [] : [setGlobalOption(LENGTH, String(target))],
    saved: wanted ? { original, raised } : null,
  };
}

function planKeys(
  config: Config,
  saved: Saved,
  wanted: Decorations['keys'],
): { commands: Command[]; saved: Saved['keys'] } {
  const commands: Command[] = [];
  const originals: Saved['keys'] = {};
  for (const key of new Set([...Object.keys(saved.keys), ...Object.keys(wanted)].sort())) {
    const current = config.bindings.get(key) ?? null;
    const ours = current?.note?.startsWith(OUR_NOTE) ?? false;
    const original = ours ? (saved.keys[key] ?? null) : current;
    const want = wanted[key];
    if (want) originals[key] = original;
    if (want && current?.note !== OUR_NOTE + want.note) {
      commands.push(bind(key, OUR_NOTE + want.note, want.command));
    } else if (!want && ours) {
      commands.push(rebind(key, original));
    }
  }
  return { commands, saved: originals };
}

// Stored as hex, which every version of tmux prints unchanged.
function encode(saved: Saved): string {
  const json = JSON.stringify(saved);
  return json === JSON.stringify(NOTHING_SAVED) ? '' : Buffer.from(json).toString('hex');
}

function decode(text: string | undefined): Saved {
  return text ? savedSchema.parse(JSON.parse(Buffer.from(text, 'hex').toString())) : NOTHING_SAVED;
}
