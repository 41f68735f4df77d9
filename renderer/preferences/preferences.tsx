import type { ComponentType, JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { View } from '../../main/model/ipc';
import { Banner } from '../shared/banner';
import { Icon, type IconName } from '../shared/icon';
import { tildePath } from '../shared/paths';
import { Actions } from './actions';
import { Alerts } from './alerts';
import { Conversations } from './conversations';
import { DoctorPage } from './doctor';
import { Refusal } from './fields';
import { General } from './general';
import { Hosts } from './hosts';
import { Kinds } from './kinds';
import { Tmux } from './tmux';
import { useSave, type SectionProps } from './use-save';

interface Section {
  title: string;
  icon: IconName;
  Body: ComponentType<SectionProps>;
}

const SECTIONS: [Section, ...Section[]] = [
  { title: 'General', icon: 'gear', Body: General },
  { title: 'Alerts', icon: 'bell', Body: Alerts },
  { title: 'Agents', icon: 'prompt', Body: Kinds },
  { title: 'Conversations', icon: 'message', Body: Conversations },
  { title: 'Actions', icon: 'play', Body: Actions },
  { title: 'Hosts', icon: 'server', Body: Hosts },
  { title: 'tmux', icon: 'panes', Body: Tmux },
  { title: 'Doctor', icon: 'vitals', Body: DoctorPage },
];

const STEPS: Record<string, number> = { ArrowDown: 1, ArrowUp: -1 };

function Tabs({
  current,
  open,
}: {
  current: Section;
  open: (section: Section) => void;
}): JSX.Element {
  function onKeyDown({ key }: KeyboardEvent): void {
    const step = STEPS[key];
    if (step === undefined) return;
    const next = SECTIONS.at((SECTIONS.indexOf(current) + step) % SECTIONS.length) ?? current;
    open(next);
    document.getElementById(`tab-${next.title}`)?.focus();
  }
  return (
    <div role="tablist" aria-label="Sections" aria-orientation="vertical" onKeyDown={onKeyDown}>
      {SECTIONS.map((section) => (
        <button
          key={section.title}
          id={`tab-${section.title}`}
          class="ghost"
          role="tab"
          aria-selected={section === current}
          tabIndex={section === current ? 0 : -1}
          onClick={() => open(section)}
        >
          <Icon name={section.icon} />
          {section.title}
        </button>
      ))}
    </div>
  );
}

export function Preferences({ view }: { view: View }): JSX.Element {
  const [section, setSection] = useState(SECTIONS[0]);
  const [failure, setFailure] = useState<string | null>(null);
  const save = useSave(view.settings);

  function reveal(): void {
    void window.panelight
      .request('revealSettingsFile', undefined)
      .then((outcome) => setFailure(outcome.ok ? null : outcome.message));
  }

  return (
    <div class="preferences">
      <nav>
        <Tabs current={section} open={setSection} />
        <Refusal reason={failure} />
        <button class="ghost" title={view.settingsFile} onClick={reveal}>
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
            Panelight runs on its defaults and leaves the file as it is until you fix it.
          </Banner>
        )}
        <fieldset disabled={view.settingsFault !== null}>
          <section.Body view={view} save={save} />
        </fieldset>
      </main>
    </div>
  );
}
