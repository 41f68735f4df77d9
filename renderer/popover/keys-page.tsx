import type { JSX } from 'preact';
import type { PageProps } from './route';
import { Sheet } from './sheet';
import { commandKeyName, keysOf, SHORTCUTS, type Shortcut } from './shortcuts';

function listed(...names: Shortcut[]): [string, string][] {
  return names.map((name) => [SHORTCUTS[name].does, keysOf(name)]);
}

export function KeysPage({ view, go }: PageProps): JSX.Element {
  const command = commandKeyName(view.platform);
  const { popoverShortcut } = view.settings;
  const sections: Record<string, [string, string][]> = {
    Answer: [
      ...listed('allow', 'deny', 'write', 'more'),
      ['Option by its number', `${command} 1–9`],
      ['Send or submit', `${command} Enter`],
      ['Send when it is ready', `${command} ⇧ Enter`],
      ...listed('previous'),
    ],
    Move: [
      ['Next, previous', '↓ ↑'],
      ['Scroll the request', '⇧ ↓ ↑'],
      ['Jump to the agent', 'Enter'],
      ['All its actions', '→'],
      ['Filter', 'a–z'],
      ['Back, or close', 'Esc'],
    ],
    'One agent': listed(
      'whole',
      'changes',
      'details',
      'dismiss',
      'snooze',
      'mute',
      'takeBack',
      'finish',
    ),
    Everything: listed('dismissAll', 'catchUp', 'new', 'pause', 'timeline', 'preferences'),
  };
  return (
    <Sheet title="Keys" back={() => go(null)}>
      <div class="keys">
        {Object.entries(sections).map(([title, keys]) => (
          <section key={title} aria-label={title}>
            <h2>{title}</h2>
            <dl>
              {keys.map(([does, key]) => (
                <div key={does}>
                  <dt>{does}</dt>
                  <dd>
                    <kbd class="word">{key}</kbd>
                  </dd>
                </div>
              ))}
            </dl>
          </section>
        ))}
      </div>
      {popoverShortcut && (
        <p class="note">{popoverShortcut} opens this window from any application.</p>
      )}
    </Sheet>
  );
}
