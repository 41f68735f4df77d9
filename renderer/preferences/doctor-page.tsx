import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Outcome } from '../../main/model/api';
import { CHECK_TITLES, type Check, type DoctorReport } from '../../main/model/doctor';
import { plural } from '../../main/model/wording';
import { Icon, type IconName } from '../shared/icon';
import { Field, Group, Refusal } from './fields';

const STATUS_STYLES: Record<Check['status'], { icon: IconName; label: string }> = {
  ok: { icon: 'check', label: 'Passed' },
  skipped: { icon: 'more', label: 'Skipped' },
  warning: { icon: 'warning', label: 'Warning' },
  failed: { icon: 'close', label: 'Failed' },
};

function CheckRow({ check: { id, status, message, fix } }: { check: Check }): JSX.Element {
  return (
    <div class="check" data-status={status}>
      <span role="img" aria-label={STATUS_STYLES[status].label}>
        <Icon name={STATUS_STYLES[status].icon} />
      </span>
      <strong>{CHECK_TITLES[id]}</strong>
      <div>
        <p class="note">{message}</p>
        {fix !== null && <p class="fix">{fix}</p>}
      </div>
    </div>
  );
}

function summaryOf(outcome: Outcome<DoctorReport> | null): string {
  if (outcome === null) return 'Checking…';
  if (!outcome.ok) return 'The checks could not be run.';
  const count = outcome.value.checks.filter(({ fix }) => fix !== null).length;
  return count === 0 ? 'Nothing needs fixing.' : `${plural(count, 'thing')} to look at.`;
}

function RequestField(props: {
  label: string;
  hint: string;
  button: string;
  request: 'testNotification' | 'revealLog';
  onDone?: () => void;
}): JSX.Element {
  const [refusal, setRefusal] = useState<string | null>(null);
  async function send(): Promise<void> {
    const outcome = await window.panelight.request(props.request, undefined);
    setRefusal(outcome.ok ? null : outcome.message);
    if (outcome.ok) props.onDone?.();
  }
  return (
    <Field label={props.label} hint={props.hint} refusal={refusal}>
      {(control) => (
        <button {...control} onClick={() => void send()}>
          {props.button}
        </button>
      )}
    </Field>
  );
}

export function DoctorPage(): JSX.Element {
  const [outcome, setOutcome] = useState<Outcome<DoctorReport> | null>(null);
  function examine(): void {
    setOutcome(null);
    void window.panelight.request('runDoctor', undefined).then(setOutcome);
  }
  useEffect(examine, []);
  return (
    <>
      <div class="doctor-head">
        <p class="lead" role="status">
          {summaryOf(outcome)}
        </p>
        <button disabled={outcome === null} onClick={examine}>
          Check again
        </button>
      </div>
      {outcome?.ok === false && <Refusal reason={outcome.message} />}
      {outcome?.ok && (
        <Group>
          {outcome.value.checks.map((check) => (
            <CheckRow key={check.id + check.message} check={check} />
          ))}
        </Group>
      )}
      <Group>
        <RequestField
          label="Test notification"
          hint="If none appears, check Do Not Disturb and your system's notification settings."
          button="Send"
          request="testNotification"
          onDone={examine}
        />
        <RequestField
          label="Log"
          hint="When problems began and ended. It holds no text from your panes."
          button="Show"
          request="revealLog"
        />
      </Group>
    </>
  );
}
