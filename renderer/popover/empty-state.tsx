import type { JSX } from 'preact';
import type { Board, Problem } from '../../main/model/board';
import type { View } from '../../main/model/ipc';
import { Icon } from '../shared/icon';
import { StateIcon } from '../shared/state-icon';
import type { Send } from './actions';

const INSTALL_COMMANDS: Record<View['platform'], string> = {
  darwin: 'brew install tmux',
  linux: 'sudo apt install tmux',
  win32: 'wsl sudo apt install tmux',
};

/** The problem that explains an empty board, and so needs no banner. */
export function causeOfEmptiness({ agents, problems }: Board): Problem | undefined {
  if (agents.length > 0) return undefined;
  return problems.find(({ code }) => code === 'tmux-missing' || code === 'tmux-no-server');
}

function adviceFor({ board, platform }: View): { title: string; text: string; command?: string } {
  const cause = causeOfEmptiness(board);
  if (cause?.code === 'tmux-missing') {
    return {
      title: 'tmux was not found',
      text: 'Panelight can do the most for agents that run in tmux. Install it, or say where it is.',
      command: INSTALL_COMMANDS[platform],
    };
  }
  if (cause) {
    return {
      title: 'tmux is not running',
      text: 'Run an agent in any terminal, and it shows up here. In tmux you can also reply to it from here.',
      command: 'tmux new -s work',
    };
  }
  if (
    board.problems.some(({ code }) => ['tmux-hung', 'tmux-failed', 'monitor-failed'].includes(code))
  ) {
    return {
      title: 'Your panes cannot be read',
      text: 'Panelight keeps trying, and lists your agents as soon as it can.',
    };
  }
  return {
    title: 'No agents yet',
    text: 'Run Claude Code, Codex, Gemini CLI or another agent in any terminal. It shows up here by itself.',
  };
}

export function EmptyState({ view, send }: { view: View; send: Send }): JSX.Element {
  const { title, text, command } = adviceFor(view);
  const tmuxMissing = causeOfEmptiness(view.board)?.code === 'tmux-missing';
  return (
    <div class="empty">
      <span class="emblem">
        <StateIcon state="none" />
      </span>
      <h2>{title}</h2>
      <p>{text}</p>
      {command && <code>{command}</code>}
      {tmuxMissing && (
        <button onClick={() => send('openPreferences', { section: 'general' })}>
          Set the tmux path
        </button>
      )}
      {!tmuxMissing && !view.demo && (
        <button class="primary" onClick={() => send('startDemo', undefined)}>
          <Icon name="play" />
          Try the demo
        </button>
      )}
    </div>
  );
}
