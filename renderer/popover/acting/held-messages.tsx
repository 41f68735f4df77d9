import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { HeldMessage } from '../../../main/model/actions';
import type { Agent } from '../../../main/model/board';
import { Icon } from '../../shared/icon';
import { boundTo } from '../shortcuts';

interface HeldProps {
  agent: Agent & { held?: HeldMessage[] };
  /** Gets the text of a message that was taken back, to make it a draft again. */
  onTakenBack: (text: string) => void;
}

/** The messages that wait until the agent is ready, a line for each. */
export function HeldMessages({ agent, onTakenBack }: HeldProps): JSX.Element {
  const [refusal, setRefusal] = useState<{ message: string; why: string } | null>(null);

  async function takeBack(message: string): Promise<void> {
    const outcome = await window.panelight.request('takeBack', { id: agent.id, message });
    if (outcome.ok) outcome.value.forEach(onTakenBack);
    else setRefusal({ message, why: outcome.message });
  }

  return (
    <>
      {agent.held?.map(({ id, text, failure }) => {
        const fault = refusal?.message === id ? refusal.why : failure;
        const words = `${fault ?? 'Sends when ready:'} ${text.slice(0, 300)}`;
        return (
          <div key={id} class={fault === null ? 'line held' : 'line held failed'}>
            <Icon name={fault === null ? 'message' : 'warning'} />
            <bdi class="clip" title={words}>
              {words}
            </bdi>
            <button
              class="ghost"
              {...boundTo('takeBack')}
              data-subject={id}
              onClick={(event) => {
                event.stopPropagation();
                void takeBack(id);
              }}
            >
              Take back
            </button>
          </div>
        );
      })}
    </>
  );
}
