import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Agent, Question } from '../../../main/model/board';
import { fullName } from '../../../main/model/wording';
import { kindLabelOf } from '../../shared/kinds';
import type { PageProps } from '../route';
import { FULL_HEIGHT, Sheet } from '../sheet';
import { pressAnswerKey } from '../shortcuts';
import type { DraftStore } from '../use-drafts';
import { useKey } from '../use-key';
import { Request } from './request';
import type { Answers } from './use-answers';

interface RequestPageProps extends PageProps {
  agent: Agent;
  question: Question;
  drafts: DraftStore;
  answers: Answers;
}

/**
 * Gives a request the whole window. It never switches to a later request, because the user has not
 * chosen to review that one.
 */
export function RequestPage(props: RequestPageProps): JSX.Element {
  const { view, go, agent, drafts, answers } = props;
  const last = useRef(props.question);
  const live = view.board.agents.find(({ id }) => id === agent.id)?.question;
  const over = live?.id !== props.question.id;
  if (live && !over) last.current = live;

  // Focuses the text, so that the arrow keys and End scroll it.
  useLayoutEffect(() => document.querySelector<HTMLElement>('.reading')?.focus(), []);
  useKey((event) => pressAnswerKey(document.body, event) && event.preventDefault());

  // The person may have gone to another page while the answer was on its way.
  const isShown = useRef(true);
  useLayoutEffect(() => () => void (isShown.current = false), []);
  function onAnswered(): void {
    if (isShown.current) go(null, { id: agent.id, question: props.question });
  }
  return (
    <Sheet
      title={fullName(agent)}
      aside={kindLabelOf(view, agent.kind)}
      back={() => go(null)}
      height={FULL_HEIGHT}
      tools={
        <span class="note" role="status">
          {over && 'No longer waiting'}
        </span>
      }
    >
      <Request question={last.current} {...{ agent, drafts, answers, over, onAnswered }} />
    </Sheet>
  );
}
