// The tray's menu and tooltip, as plain data. Some Linux panels deliver no click, only this menu.
import { queuedAgents, type Agent, type Board } from '../model/board';
import { STATE_GLYPHS, STATE_LABELS } from '../model/states';
import { clip, oneLine } from '../model/text';
import { detailOf, privateName, fullName, headline } from '../model/wording';

export type MenuAction =
  | { type: 'open' | 'preferences' | 'unpause' | 'privacy' | 'stop-demo' | 'quit' }
  | { type: 'jump'; agent: string }
  | { type: 'pause'; minutes: number | null };

export type MenuEntry =
  'separator' | { label: string; action?: MenuAction; checked?: boolean; submenu?: MenuEntry[] };

const MAX_LISTED = 15;
const MAX_LABEL = 72;

export function trayMenu(board: Board, mode: { privacy: boolean; demo: boolean }): MenuEntry[] {
  const waiting = queuedAgents(board);
  const others = board.agents.filter((one) => !waiting.includes(one) && one.state !== 'closed');
  const nameOf = mode.privacy ? privateName : fullName;
  const entries = [
    ...waiting.map((agent) =>
      agentEntry(agent, nameOf(agent), mode.privacy ? null : detailOf(agent)),
    ),
    // With no summary, which changes too often for a menu that may be open.
    ...others.map((agent) => agentEntry(agent, nameOf(agent), null)),
  ];
  const more = entries.splice(MAX_LISTED);
  return [
    { label: 'Open Panelight', action: { type: 'open' } },
    'separator',
    { label: headline(board) },
    ...board.problems.map(({ message }) => ({ label: label(`⚠ ${message}`) })),
    ...entries,
    ...(more.length > 0 ? [{ label: `${more.length} More`, submenu: more }] : []),
    'separator',
    pauseEntry(board),
    { label: 'Hide Question Text', action: { type: 'privacy' }, checked: mode.privacy },
    { label: 'Preferences…', action: { type: 'preferences' } },
    ...(mode.demo ? [{ label: 'Leave the Demo', action: { type: 'stop-demo' } } as const] : []),
    { label: 'Quit Panelight', action: { type: 'quit' } },
  ];
}

/** It has no text from an agent's screen, as some panels read a tooltip as markup. */
export function trayTooltip(board: Board): string {
  const notes = [
    board.pause && 'alerts paused',
    board.problems.length > 0 && 'see the menu for a problem',
  ];
  return ['Panelight', headline(board), ...notes.filter(Boolean)].join(' · ');
}

function agentEntry(agent: Agent, wholeName: string, detail: string | null): MenuEntry {
  const name = clip(oneLine(wholeName), 32);
  return {
    label: label(
      `${STATE_GLYPHS[agent.state]} ${name} · ${agent.kind} · ${detail ?? STATE_LABELS[agent.state]}`,
    ),
    action: { type: 'jump', agent: agent.id },
  };
}

function pauseEntry({ pause }: Board): MenuEntry {
  if (pause !== null) return { label: 'Resume Alerts', action: { type: 'unpause' } };
  return {
    label: 'Pause Alerts',
    submenu: [
      { label: 'For 15 Minutes', action: { type: 'pause', minutes: 15 } },
      { label: 'For 1 Hour', action: { type: 'pause', minutes: 60 } },
      { label: 'Until I Resume', action: { type: 'pause', minutes: null } },
    ],
  };
}

/** A single `&` would mark the next letter as a shortcut. */
function label(text: string): string {
  return clip(oneLine(text), MAX_LABEL).replaceAll('&', '&&');
}
