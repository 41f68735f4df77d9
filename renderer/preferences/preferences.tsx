import type { ComponentType, JSX } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { SECTION_IDS, type SectionId, type View } from '../../main/model/ipc';
import { Banner } from '../shared/banner';
import { Icon, type IconName } from '../shared/icon';
import { tildePath } from '../shared/paths';
import { Actions } from './actions';
import { Alerts } from './alerts';
import { Conversations } from './conversations';
import { DoctorPage } from './doctor-page';
import { Refusal } from './fields';
import { General } from './general';
import { Hosts } from './hosts';
import { Kinds } from './kinds';
import { Tmux } from './tmux';
import type { SectionProps } from './save';

interface Section {
  title: string;
  icon: IconName;
  Body: ComponentType<SectionProps>;
}

const SECTIONS: Record<SectionId, Section> = {
  general: { title: 'General', icon: 'gear', Body: General },
  alerts: { title: 'Alerts', icon: 'bell', Body: Alerts },
  agents: { title: 'Agents', icon: 'prompt', Body: Kinds },
  conversations: { title: 'Conversations', icon: 'message', Body: Conversations },
  actions: { title: 'Actions', icon: 'play', Body: Actions },
  hosts: { title: 'Hosts', icon: 'server', Body: Hosts },
  tmux: { title: 'tmux', icon: 'panes', Body: Tmux },
  doctor: { title: 'Doctor', icon: 'vitals', Body: DoctorPage },
};

const STEPS: Record<string, number> = { ArrowDown: 1, ArrowUp: -1 };

function Tabs(props: { current: SectionId; open: (id: SectionId) => void }): JSX.Element {
  const { current, open } = props;
  function onKeyDown({ key }: KeyboardEvent): void {
    const step = STEPS[key];
    if (step === undefined) return;
    const next =
      SECTION_IDS.at((SECTION_IDS.indexOf(current) + step) % SECTION_IDS.length) ?? current;
    open(next);
    document.getElementById(`tab-${next}`)?.focus();
  }
  return (
    <div role="tablist" aria-label="Sections" aria-orientation="vertical" onKeyDown={onKeyDown}>
      {SECTION_IDS.map((id) => (
        <button
          key={id}
          id={`tab-${id}`}
          class="ghost"
          role="tab"
          aria-selected={id === current}
          tabIndex={id === current ? 0 : -1}
          onClick={() => open(id)}
        >
          <Icon name={SECTIONS[id].icon} />
          {SECTIONS[id].title}
        </button>
      ))}
    </div>
  );
}

function exitDemo(): void {
  void window.panelight.request('stopDemo', undefined);
}

export function Preferences({ view }: { view: View }): JSX.Element {
  const [current, open] = useState<SectionId>('general');
  const [failure, setFailure] = useState<string | null>(null);
  const section = SECTIONS[current];
  useLayoutEffect(() => view.turnTo && open(view.turnTo), [view]);

  function reveal(): void {
    void window.panelight
      .request('revealSettingsFile', undefined)
      .then((outcome) => setFailure(outcome.ok ? null : outcome.message));
  }

  return (
    <div class="preferences">
      <nav>
        <Tabs current={current} open={open} />
        <Refusal reason={failure} />
        <button class="ghost" title={view.settingsFile} disabled={view.demo} onClick={reveal}>
          Show settings file
        </button>
        <p class="note">Panelight {view.version}</p>
      </nav>
      <main key={section.title} role="tabpanel" aria-label={section.title}>
        <h1>{section.title}</h1>
        {view.settingsFault !== null && (
          <Banner tone="danger" icon="warning" action={{ label: 'Show file', run: reveal }}>
            <strong>{tildePath(view.settingsFile, view.homeDirectory)} cannot be used.</strong>
            <br />
            {view.settingsFault}
            <br />
            Until you fix it, the file is left as it is, and Panelight runs on{' '}
            {view.settingsKnown ? 'your last good settings' : 'the most private settings'}.
          </Banner>
        )}
        {view.demo && (
          <Banner tone="info" icon="play" action={{ label: 'Exit demo', run: exitDemo }}>
            <strong>These are the demo’s settings.</strong> Exit it to see and change your own.
          </Banner>
        )}
        <fieldset disabled={view.settingsFault !== null || view.demo}>
          <section.Body view={view} />
        </fieldset>
      </main>
    </div>
  );
}
