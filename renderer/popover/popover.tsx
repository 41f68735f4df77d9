import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { View } from '../../main/model/ipc';
import { Composer } from './acting/composer';
import { LaunchPage } from './acting/launch-page';
import { BLANK_FORM, NewAgent, type FormState } from './acting/new-agent';
import { RequestPage } from './acting/request-page';
import { useOutbox, type Outbox } from './acting/use-outbox';
import { Ticker } from './clock';
import { DetailsPage } from './details/details-page';
import { useGuard } from './guard';
import { ListPage, type Bookmark } from './list-page';
import type { Place } from './place';
import { Sheet } from './sheet';
import { TimelinePage } from './timeline/timeline-page';
import { useNaturalHeight } from './use-natural-height';

/** The main process closes a popover that has long been hidden, unless its page refuses. */
function useRefusalToClose(refusing: boolean): void {
  useLayoutEffect(() => {
    if (!refusing) return;
    const refuse = (event: Event): void => event.preventDefault();
    window.addEventListener('beforeunload', refuse);
    return () => window.removeEventListener('beforeunload', refuse);
  }, [refusing]);
}

/**
 * Each showing starts afresh: the list, with no filter, selection or menu, scrolled to the top.
 * Only what the person typed outlives it, since a click on another window hides the popover.
 */
export function Popover({ view }: { view: View }): JSX.Element {
  const [showing, setShowing] = useState(0);
  const outbox = useOutbox();
  const form = useState(BLANK_FORM);
  useNaturalHeight();
  useGuard();
  useRefusalToClose(outbox.holdsText || form[0].task.trim() !== '');
  useLayoutEffect(() => {
    const reset = (): void => setShowing((count) => count + 1);
    // On hiding too, so that the window has its unfiltered height before it is next shown.
    const resetIfHidden = (): void => (document.hidden ? reset() : undefined);
    const stopListening = window.panelight.onShown(reset);
    document.addEventListener('visibilitychange', resetIfHidden);
    return () => {
      stopListening();
      document.removeEventListener('visibilitychange', resetIfHidden);
    };
  }, []);
  return (
    <Ticker>
      <Showing key={showing} view={view} outbox={outbox} form={form} />
    </Ticker>
  );
}

function Showing(props: { view: View; outbox: Outbox; form: FormState }): JSX.Element {
  const { view, outbox, form } = props;
  const [place, go] = useState<Place | null>(null);
  const bookmark = useRef<Bookmark>({ filter: '' });
  const page = { view, go };

  if (place === null) return <ListPage {...page} outbox={outbox} bookmark={bookmark} />;
  if (place.page === 'timeline') return <TimelinePage {...page} />;
  if (place.page === 'request') return <RequestPage {...page} {...place} />;
  if (place.page === 'new') return <NewAgent {...page} form={form} />;
  if (place.page === 'launch') return <LaunchPage {...page} id={place.launch} form={form} />;

  const agent = view.board.agents.find(({ id }) => id === place.id);
  if (place.page === 'message') {
    return <Composer {...page} id={place.id} agent={agent} outbox={outbox} />;
  }
  return agent ? (
    <DetailsPage {...page} agent={agent} labelling={place.labelling === true} />
  ) : (
    <Sheet title="Details" back={() => go(null)}>
      <p class="no-match">This agent has left the list.</p>
    </Sheet>
  );
}
