import { createContext, type ComponentChildren, type JSX } from 'preact';
import { useContext, useLayoutEffect, useState } from 'preact/hooks';
import { shortDuration } from '../../main/model/wording';

/** Counts up once a second while the window is on screen. */
export const Tick = createContext(0);

/** The page's one timer. It runs only while the window is on screen. */
export function Ticker({ children }: { children: ComponentChildren }): JSX.Element {
  const [tick, setTick] = useState(0);
  useLayoutEffect(() => {
    let timer: number | undefined;
    const advance = (): void => setTick((count) => count + 1);
    const restart = (): void => {
      window.clearInterval(timer);
      if (document.hidden) return;
      advance();
      timer = window.setInterval(advance, 1000);
    };
    // Electron reports a window that was never shown as visible, so focus is checked instead.
    if (document.hasFocus()) restart();
    const stopListening = window.panelight.onShown(restart);
    window.addEventListener('focus', restart);
    document.addEventListener('visibilitychange', restart);
    return () => {
      stopListening();
      window.removeEventListener('focus', restart);
      document.removeEventListener('visibilitychange', restart);
      window.clearInterval(timer);
    };
  }, []);
  return <Tick.Provider value={tick}>{children}</Tick.Provider>;
}

export function Clock({ since }: { since: string }): JSX.Element {
  useContext(Tick);
  return (
    <time class="clock" dateTime={since}>
      {shortDuration(Date.now() - Date.parse(since))}
    </time>
  );
}
