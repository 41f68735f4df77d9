import type { ComponentChildren, JSX } from 'preact';
import { Icon, type IconName } from './icon';

export type Tone = 'info' | 'success' | 'warning' | 'danger';

interface BannerProps {
  tone: Tone;
  icon: IconName;
  action?: { label: string; run: () => void };
  children: ComponentChildren;
}

export function Banner({ tone, icon, action, children }: BannerProps): JSX.Element {
  return (
    <div
      class={`banner ${tone}`}
      role={tone === 'warning' || tone === 'danger' ? 'alert' : 'status'}
    >
      <Icon name={icon} />
      <p>{children}</p>
      {action && (
        <button class="ghost" data-subject="" onClick={action.run}>
          {action.label}
        </button>
      )}
    </div>
  );
}
