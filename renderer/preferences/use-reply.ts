import { useEffect, useState } from 'preact/hooks';
import type { Outcome, Payload, Reply, OperationName } from '../../main/model/api';

/** Calls an operation when the section opens, and again on `refresh`. */
export function useReply<Name extends OperationName>(
  name: Name,
  payload: Payload<Name>,
): { value: Reply<Name> | null; failure: string | null; refresh: () => Promise<void> } {
  const [outcome, setOutcome] = useState<Outcome<Reply<Name>> | null>(null);
  const refresh = (): Promise<void> => window.panelight.request(name, payload).then(setOutcome);
  useEffect(() => void refresh(), []);
  return {
    value: outcome?.ok ? outcome.value : null,
    failure: outcome?.ok === false ? outcome.message : null,
    refresh,
  };
}
