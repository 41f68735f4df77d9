import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { encode } from 'uqr';
import type { Outcome } from '../../main/model/api';
import {
  isPaired,
  pairingFor,
  pairingLink,
  serverSchema,
  UNPAIRED,
  type Pairing,
} from '../../main/model/phone';
import { describeFault, type SettingsPatch } from '../../main/model/settings';
import { bindIn } from './bind';
import { Field, Group, SwitchField } from './fields';
import type { SectionProps } from './save';
import { NumberField, TextField } from './text-field';

function QrCode({ text }: { text: string }): JSX.Element {
  const { data, size } = encode(text, { border: 4 });
  const squares = data.flatMap((row, y) =>
    row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : '')),
  );
  return (
    <svg role="img" aria-label="QR code of the topic" viewBox={`0 0 ${size} ${size}`}>
      <path d={squares.join('')} />
    </svg>
  );
}

/** The topic is a secret, so it shows only on request. */
function PairingCode({ pairing }: { pairing: Pairing }): JSX.Element {
  const [isShown, setShown] = useState(false);
  return (
    <div>
      <Field
        label="Pair a phone"
        hint="Whoever knows the topic can read your alerts."
        refusal={null}
      >
        {(control) => (
          <button {...control} aria-expanded={isShown} onClick={() => setShown(!isShown)}>
            {isShown ? 'Hide the code' : 'Show the code'}
          </button>
        )}
      </Field>
      {isShown && (
        <div class="pairing">
          <QrCode text={pairingLink(pairing)} />
          <p class="note">
            Scan the code, or subscribe in the ntfy app to this topic: <code>{pairing.topic}</code>
          </p>
        </div>
      )}
    </div>
  );
}

function TestAlert(): JSX.Element {
  const [test, setTest] = useState<Outcome<void> | 'running' | null>(null);
  const outcome = test === 'running' ? null : test;
  function send(): void {
    setTest('running');
    void window.panelight.request('testPhone', undefined).then(setTest);
  }
  return (
    <Field
      label="Test alert"
      hint={outcome?.ok && <span role="status">The server took it.</span>}
      refusal={outcome?.ok === false ? outcome.message : null}
    >
      {(control) => (
        <button {...control} disabled={test === 'running'} onClick={send}>
          {test === 'running' ? 'Sending…' : 'Send'}
        </button>
      )}
    </Field>
  );
}

export function Phone(props: SectionProps): JSX.Element {
  const { phone } = props.view.settings;
  function patchFor(server: string): SettingsPatch | string {
    if (server.trim() === '') return { phone: UNPAIRED };
    const { error } = serverSchema.safeParse(server);
    return error
      ? `That is not a server: ${describeFault(error)}.`
      : { phone: pairingFor(server, phone) };
  }
  return (
    <Group title="Phone">
      <TextField
        label="ntfy server"
        hint="Sends alerts to your phone while you are away. Nothing can be approved from there. Empty is off."
        variant="code"
        placeholder="https://…"
        name="phone.server"
        value={phone.server}
        patchFor={patchFor}
      />
      {isPaired(phone) && (
        <>
          <PairingCode pairing={phone} />
          <TestAlert key={phone.server} />
          <NumberField
            label="Also when a need has waited"
            hint="Even if you seem to be at the desk. 0 sends every alert at once."
            unit="min"
            min={0}
            max={1440}
            {...bindIn(props, 'phone', 'afterMinutes')}
          />
          <SwitchField
            label="Include what agents wrote"
            hint="The server can read it. Otherwise it gets only names and states."
            {...bindIn(props, 'phone', 'showsText')}
          />
        </>
      )}
    </Group>
  );
}
