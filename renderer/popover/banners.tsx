import type { ComponentChildren, JSX } from 'preact';
import type { ProblemCode } from '../../main/model/board';
import type { View } from '../../main/model/ipc';
import { Banner } from '../shared/banner';
import type { Send } from './actions';
import { causeOfEmptiness } from './empty-state';
import { timeOfDay } from './phrases';

const FIXED_IN_PREFERENCES: ProblemCode[] = [
  'tmux-missing',
  'host-down',
  'settings-broken',
  'rules-outdated',
  'rule-too-slow',
  'alert-command-failed',
  'shortcut-taken',
];

interface BannersProps {
  view: View;
  /** The refusal of this page's last request. */
  failure: string | null;
  clearFailure: () => void;
  send: Send;
  children: ComponentChildren;
}

export function Banners({
  view,
  failure,
  clearFailure,
  send,
  children,
}: BannersProps): JSX.Element {
  const { board, notice } = view;
  const problems = board.problems.filter((problem) => problem !== causeOfEmptiness(board));
  const fix = { label: 'Preferences', run: () => send('openPreferences', undefined) };
  return (
    <div class="banners">
      {notice !== null && (
        <Banner
          tone="danger"
          icon="warning"
          action={{ label: 'Close', run: () => send('clearNotice', undefined) }}
        >
          {notice}
        </Banner>
      )}
      {failure !== null && failure !== notice && (
        <Banner tone="danger" icon="warning" action={{ label: 'Close', run: clearFailure }}>
          {failure}
        </Banner>
      )}
      {view.demo && (
        <Banner
          tone="info"
          icon="play"
          action={{ label: 'Exit demo', run: () => send('stopDemo', undefined) }}
        >
          <strong>Demo.</strong> These agents are recordings.
        </Banner>
      )}
      {board.pause && (
        <Banner
          tone="info"
          icon="muted"
          action={{ label: 'Resume', run: () => send('unpause', undefined) }}
        >
          <strong>Alerts are paused</strong> until{' '}
          {board.pause.until === null ? 'you resume them' : timeOfDay(board.pause.until)}.
        </Banner>
      )}
      {children}
      {problems.map(({ code, message }, index) => (
        <Banner
          key={index}
          tone="warning"
          icon="warning"
          action={FIXED_IN_PREFERENCES.includes(code) ? fix : undefined}
        >
          {message}
        </Banner>
      ))}
    </div>
  );
}
