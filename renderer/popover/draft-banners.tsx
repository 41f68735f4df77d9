import type { JSX } from 'preact';
import type { Agent } from '../../main/model/board';
import type { Draft } from '../../main/model/drafts';
import { fullName } from '../../main/model/wording';
import { Banner } from '../shared/banner';
import type { Answers } from './acting/use-answers';
import { canMessage } from './actions';
import { addresseeOf, answerPrefix, draftFor } from './draft-recipient';
import type { PageProps } from './route';
import type { DraftStore } from './use-drafts';

type Props = PageProps & { drafts: DraftStore };

interface Beside {
  /** The agent whose need is open. */
  except: Agent | undefined;
  answers: Answers;
}

function DraftBanner({ view, go, drafts, draft }: Props & { draft: Draft }): JSX.Element {
  const agent = addresseeOf(draft.to, view.board);
  const name = <bdi>{agent ? fullName(agent) : draft.to.name}</bdi>;
  if (draft.field === 'message') {
    const open = { label: 'Open', run: () => go({ page: 'message', id: draft.to.id, draft }) };
    return (
      <Banner tone="info" icon="message" action={open}>
        <strong>Unsent message</strong> to {name}
      </Banner>
    );
  }
  const action = agent
    ? { label: 'Open', run: () => go({ page: 'details', id: agent.id }) }
    : { label: 'Discard', run: () => drafts.put({ ...draft, text: '' }) };
  return (
    <Banner tone="info" icon="tag" action={action}>
      <strong>Unsaved label</strong> for {name}: <bdi>{draft.text}</bdi>
    </Banner>
  );
}

/** A banner that leads back to each draft, even if its agent has left the list. */
export function DraftBanners(props: Props & Beside): JSX.Element {
  const { texts, fault } = props.drafts;
  const { except, answers } = props;
  // The open need shows its draft in its own box. A banner would come and go with the typing.
  const isInBox = (draft: Draft): boolean =>
    except !== undefined &&
    (except.state === 'blocked'
      ? draft.key.startsWith(answerPrefix(except.id, except.question?.id ?? ''))
      : canMessage(except) && draft === draftFor(texts, 'message', except, props.view.board));
  return (
    <>
      {texts
        .filter((draft) => !isInBox(draft) && !answers.underWay.has(draft.to.id))
        .map((draft) => (
          <DraftBanner key={draft.key} {...props} draft={draft} />
        ))}
      {fault !== null && (
        <Banner tone="warning" icon="warning">
          What you typed could not be saved, and lasts only until Panelight quits: {fault}
        </Banner>
      )}
    </>
  );
}

/** The open need shows the failure of an answer to its own request. Any other gets a banner. */
export function FailedAnswerBanners({ except, answers }: Beside): JSX.Element {
  return (
    <>
      {answers.failures
        .filter(({ agent, question }) => agent !== except?.id || question !== except.question?.id)
        .map(({ agent, name, message }) => (
          <Banner
            key={agent}
            tone="danger"
            icon="warning"
            action={{ label: 'Close', run: () => answers.closeFailure(agent) }}
          >
            <strong>
              Your answer to <bdi>{name}</bdi>:
            </strong>{' '}
            {message}
          </Banner>
        ))}
    </>
  );
}
