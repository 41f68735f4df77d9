import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Agent } from '../../main/model/board';
import type { View } from '../../main/model/ipc';
import { Composer } from './acting/composer';
import { LaunchPage } from './acting/launch-page';
import { NewAgent } from './acting/new-agent';
import { RequestPage } from './acting/request-page';
import { ResumeAllPage } from './acting/resume-all-page';
import { useOutbox, type Outbox } from './acting/use-outbox';
import { ChangesPage } from './changes/changes-page';
import { FinishPage } from './changes/finish-page';
import { Ticker } from './clock';
import { DetailsPage } from './details/details-page';
import { blankDraft, draftFor } from './draft-recipient';
import { useClickGuard } from './click-guard';
import { KeysPage } from './keys-page';
import { ListPage, type Bookmark } from './list-page';
import type { Route } from './route';
import { Sheet } from './sheet';
import { TimelinePage } from './timeline/timeline-page';
import { useTypingGuard } from './typing-guard';
import { useDrafts, type DraftStore } from './use-drafts';
import type { Handled } from './use-held-layout';
import { useNaturalHeight } from './use-natural-height';

/** The main process closes a popover that has been hidden for long, unless the page objects. */
function useRefusalToClose(refusing: boolean): void {
  useLayoutEffect(() => {
    if (!refusing) return;
    const refuse = (event: Event): void => event.preventDefault();
    window.addEventListener('beforeunload', refuse);
    return () => window.removeEventListener('beforeunload', refuse);
  }, [refusing]);
}

export function Popover({ view }: { view: View }): JSX.Element {
  const drafts = useDrafts();
  return <Ticker>{drafts && <ResetOnShow view={view} drafts={drafts} />}</Ticker>;
}

/**
 * Resets the popover each time it is shown: back to the top of the list, with no filter, selection
 * or menu. Typed text is kept, because any click on another window hides the popover.
 */
function ResetOnShow({ view, drafts }: { view: View; drafts: DraftStore }): JSX.Element {
  const [timesShown, setTimesShown] = useState(0);
  const outbox = useOutbox(drafts);
  useNaturalHeight();
  useClickGuard();
  useTypingGuard();
  // If the page closed before the reply came, the message would stay a draft and be sent twice.
  useRefusalToClose(outbox.isSending);
  useLayoutEffect(() => {
    const reset = (): void => setTimesShown((count) => count + 1);
    // On hiding too, so that the window has its unfiltered height before it is next shown.
    const resetIfHidden = (): void => (document.hidden ? reset() : undefined);
    const stopListening = window.panelight.onShown(reset);
    document.addEventListener('visibilitychange', resetIfHidden);
    return () => {
      stopListening();
      document.removeEventListener('visibilitychange', resetIfHidden);
    };
  }, []);
  return <CurrentPage key={timesShown} view={view} drafts={drafts} outbox={outbox} />;
}

function CurrentPage(props: { view: View; drafts: DraftStore; outbox: Outbox }): JSX.Element {
  const { view, drafts, outbox } = props;
  const { board } = view;
  const [place, setPlace] = useState<Route | null>(null);
  const bookmark = useRef<Bookmark>({ filter: '', chosen: null });
  const agentWith = (id: string): Agent | undefined => board.agents.find((one) => one.id === id);

  /** The message page is tied to one draft, so it stays open whatever happens to the agent. */
  function go(to: Route | null, answered?: Handled): void {
    bookmark.current.answered = answered;
    const agent = to?.page === 'message' && !to.draft && agentWith(to.id);
    if (!agent) return setPlace(to);
    const draft = draftFor(drafts.texts, 'message', agent, board) ?? blankDraft('message', agent);
    setPlace({ page: 'message', id: agent.id, draft });
  }
  const page = { view, go, drafts };

  if (place === null) return <ListPage {...page} bookmark={bookmark} outbox={outbox} />;
  if (place.page === 'keys') return <KeysPage {...page} />;
  if (place.page === 'timeline') return <TimelinePage {...page} />;
  if (place.page === 'resume-all') return <ResumeAllPage {...page} />;
  if (place.page === 'finish') return <FinishPage {...page} agent={place.agent} />;
  if (place.page === 'new') return <NewAgent {...page} />;
  if (place.page === 'launch') return <LaunchPage {...page} id={place.launch} />;
  if (place.page === 'request')
    return <RequestPage {...page} {...place} answers={outbox.answers} />;
  if (place.page === 'message' && place.draft) {
    return <Composer {...page} opened={place.draft} outbox={outbox} />;
  }

  const agent = agentWith(place.id);
  if (agent && place.page === 'changes') return <ChangesPage {...page} agent={agent} />;
  return agent && place.page === 'details' ? (
    <DetailsPage {...page} agent={agent} labelling={place.labelling === true} />
  ) : (
    <Sheet title="Details" back={() => go(null)}>
      <p class="no-match">This agent has left the list.</p>
    </Sheet>
  );
}
