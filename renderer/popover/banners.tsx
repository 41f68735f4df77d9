import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Problem, ProblemCode } from '../../main/model/board';
import type { SectionId, View } from '../../main/model/ipc';
import { Banner } from '../shared/banner';
import { THIS_MACHINE } from '../shared/hosts';
import type { Send } from './actions';
import { causeOfEmptiness } from './empty-state';
import { timeOfDay } from './phrases';

const FIXED_IN: Partial<Record<ProblemCode, SectionId>> = {
  'tmux-missing': 'general',
  'host-down': 'hosts',
  'settings-broken': 'general',
  'rules-outdated': 'agents',
  'rule-too-slow': 'agents',
  'notifications-failed': 'doctor',
  'alert-command-failed': 'alerts',
  'phone-failed': 'alerts',
  'shortcut-taken': 'general',
};

/**
 * The preferences section that fixes a problem. The tmux path in General is for this machine only.
 */
function sectionFor({ code, host }: Problem): SectionId | undefined {
  return code === 'tmux-missing' && host !== THIS_MACHINE ? 'hosts' : FIXED_IN[code];
}

interface BannersProps {
  view: View;
  /** The error from this page's last request. */
  failure: string | null;
  clearFailure: () => void;
  send: Send;
  children: ComponentChildren;
}

/** Banners go under the list, so that one that appears or disappears does not move the list. */
export function Banners(props: BannersProps): JSX.Element {
  const { clearFailure, send, children } = props;
  // While the pointer is over the banners they do not change, until one is clicked.
  const [held, hold] = useState<BannersProps | null>(null);
  const { view, failure } = held ?? props;
  const { board, notice } = view;
  const problems = board.problems.filter((problem) => problem !== causeOfEmptiness(board));
  return (
    <div
      class="banners"
      onPointerEnter={() => hold(props)}
      onPointerLeave={() => hold(null)}
      onClick={() => hold(null)}
    >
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
      {problems.map((problem, index) => {
        const section = sectionFor(problem);
        const fix = section && {
          label: 'Preferences',
          run: () => send('openPreferences', { section }),
        };
        return (
          <Banner key={index} tone="warning" icon="warning" action={fix}>
            {problem.message}
          </Banner>
        );
      })}
    </div>
  );
}
