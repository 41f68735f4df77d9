// The tmux format strings and key commands with which Panelight shows agents inside tmux.
import { queuedAgents, type Agent, type Board } from '../model/board';
import type { State } from '../model/states';
import { clip, oneLine } from '../model/text';
import { projectName } from '../model/wording';
import { literal } from '../tmux/syntax';

export const QUEUE_ENTRIES = 6;
const MAX_NAME = 14;

/** The values of `@agent-state`. Empty leaves it unset. */
export const AGENT_STATE: Record<State, 'action' | 'working' | 'idle' | ''> = {
  blocked: 'action',
  error: 'action',
  stuck: 'action',
  done: 'idle',
  retrying: 'working',
  working: 'working',
  unknown: '',
  idle: 'idle',
  new: 'idle',
  closed: '',
};

/** The mark for a window's worst pane. `#[default]` restores the user's own style after it. */
export function markerFormat(which: 'all' | 'blocked'): string {
  const ifAnyPane = (option: string, value: string, mark: string, otherwise: string): string =>
    `#{?#{m:*${value}*,#{P:#{${option}} }},${mark}#[default],${otherwise}}`;
  const alarm = '#[fg=colour196]#[bold]!';
  if (which === 'blocked') return ifAnyPane('@panelight-state', 'blocked', alarm, '');
  const idle = ifAnyPane('@agent-state', 'idle', '#[fg=colour34]✓', '');
  const working = ifAnyPane('@agent-state', 'working', '#[fg=colour220]●', idle);
  return ifAnyPane('@agent-state', 'action', alarm, working);
}

export function queueEntries(board: Board): Agent[] {
  return queuedAgents(board).slice(0, QUEUE_ENTRIES);
}

/** `[1] api/claude [2] ! db/codex +3 `, or nothing. */
export function queueSegment(board: Board): string {
  const entries = queueEntries(board).map((agent, index) => {
    const name = clip(oneLine(projectName(agent) ?? agent.name), MAX_NAME);
    return `[${index + 1}] ${agent.state === 'error' ? '! ' : ''}${name}/${agent.kind} `;
  });
  const more = board.queue.length - entries.length;
  return literal(entries.join('') + (more > 0 ? `+${more} ` : ''));
}

/** A tmux command that runs the shell command `focus` for the client whose key was pressed. */
export function focusCommand(focus: string, flags: string): string[] {
  // `focus` reports errors in the status line. Any output or failure here would cover the pane.
  const line = `${literal(focus)} ${flags} --client #{q:client_name} >/dev/null 2>&1 || :`;
  return ['run-shell', '-b', line];
}
