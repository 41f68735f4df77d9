// The frame and the small components shared by all pages other than the list.
import type { ComponentChildren, JSX } from 'preact';
import type { View } from '../../main/model/ipc';
import { Banner } from '../shared/banner';
import { Icon } from '../shared/icon';
import { commandKeyName } from './shortcuts';
import { useKey } from './use-key';

/** As tall as the popover gets. */
export const FULL_HEIGHT = 640;

interface SheetProps {
  title: string;
  /** Faint words after the title. */
  aside?: string;
  back: () => void;
  tools?: ComponentChildren;
  /** Stays in view under the title. */
  pinned?: ComponentChildren;
  foot?: ComponentChildren;
  /** A fixed height, for a page whose content changes by itself and would move the footer. */
  height?: number;
  children: ComponentChildren;
}

export function Sheet(props: SheetProps): JSX.Element {
  useKey(({ key, defaultPrevented }) => {
    if (key === 'Escape' && !defaultPrevented) props.back();
  });
  return (
    <div class="popover sheet" data-height={props.height}>
      <div class="top">
        <header class="head">
          <button class="ghost" aria-label="Back" title="Back (Esc)" onClick={props.back}>
            <Icon name="back" />
          </button>
          <div class="title">
            <h1 class="clip">
              <bdi>{props.title}</bdi>
              {props.aside && <span> · {props.aside}</span>}
            </h1>
          </div>
          {props.tools}
        </header>
        {props.pinned}
      </div>
      <main class="scroller" tabIndex={-1}>
        <div class="content">{props.children}</div>
      </main>
      {props.foot && <footer class="foot">{props.foot}</footer>}
    </div>
  );
}

export function Failure({ message }: { message: string | null }): JSX.Element | null {
  return message === null ? null : (
    <Banner tone="danger" icon="warning">
      {message}
    </Banner>
  );
}

export function PaneLines({ lines }: { lines: string[] }): JSX.Element | null {
  return lines.length === 0 ? null : (
    <pre class="excerpt" aria-label="The pane’s last lines">
      {lines.join('\n')}
    </pre>
  );
}

export function SubmitHint({ view, verb }: { view: View; verb: string }): JSX.Element {
  return (
    <span class="hint">
      <kbd class="word">
        {commandKeyName(view.platform)}
        <Icon name="enter" />
      </kbd>
      {verb}
    </span>
  );
}
