import { useContext, useEffect, useRef, useState } from 'preact/hooks';
import type { Payload, Reply, OperationName } from '../../main/model/api';
import { Tick } from './clock';

export interface Polled<Value> {
  /** The last good reply. A later failure leaves it in place. */
  value: Value | null;
  failure: string | null;
}

/**
 * Calls an operation at once, and again every `seconds` (0 for never). It uses the page's one
 * timer, so it pauses while the window is hidden. It never has two requests in flight.
 */
export function usePoll<Name extends OperationName>(
  name: Name,
  payload: Payload<Name>,
  seconds: number | ((value: Reply<Name> | null) => number),
): Polled<Reply<Name>> {
  const tick = useContext(Tick);
  const subject = JSON.stringify([name, payload]);
  const [reply, setReply] = useState<Polled<Reply<Name>> & { subject: string }>();
  const last = useRef<{ subject: string; tick: number; over: boolean } | null>(null);
  const polled = reply?.subject === subject ? reply : { value: null, failure: null };
  const wait = typeof seconds === 'number' ? seconds : seconds(polled.value);

  useEffect(() => {
    const before = last.current;
    if (before?.subject === subject && (!before.over || wait === 0 || tick < before.tick + wait)) {
      return;
    }
    const asked = { subject, tick, over: false };
    last.current = asked;
    void window.panelight.request(name, payload).then((outcome) => {
      asked.over = true;
      if (last.current !== asked) return;
      setReply(
        outcome.ok
          ? { subject, value: outcome.value, failure: null }
          : { subject, value: polled.value, failure: outcome.message },
      );
    });
  }, [subject, tick]);
  return polled;
}
