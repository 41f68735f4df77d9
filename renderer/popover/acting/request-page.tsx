import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Agent, Question } from '../../../main/model/board';
import { fullName } from '../../../main/model/wording';
import { kindLabelOf } from '../../shared/kinds';
import type { PageProps } from '../route';
import { Sheet } from '../sheet';
import { useWhollyInView } from '../use-in-view';
import { useKey } from '../use-key';
import { Answers, optionOf, pressOption } from './answers';
import { MissingNotice, missingFrom, RequestText } from './request';

/** Rough sizes, to estimate a window height that fits the request. Any overflow scrolls. */
const ROOM = { frame: 190, line: 17, option: 32, columns: 52 };

interface RequestPageProps extends PageProps {
  agent: Agent;
  question: Question;
}

function heightFor({ text, options }: Question): number {
  const rows = text.split('\n').map(({ length }) => Math.ceil(length / ROOM.columns) || 1);
  const lines = rows.reduce((sum, count) => sum + count, 0);
  return ROOM.frame + lines * ROOM.line + options.length * ROOM.option;
}

function RequestReview(props: RequestPageProps & { over: boolean; height: number }): JSX.Element {
  const { view, go, agent, question, over, height } = props;
  const end = useRef<HTMLDivElement>(null);
  const hasSeenEnd = useRef(false);
  if (useWhollyInView(end)) hasSeenEnd.current = true;
  const missing = missingFrom(question);
  const canAllow = hasSeenEnd.current && missing !== 'part';

  // Focuses the text, so that the arrow keys and End scroll it.
  useLayoutEffect(() => end.current?.closest('main')?.focus(), []);
  useKey((event) => {
    const option = optionOf(event);
    if (option !== null) pressOption(document.body, option);
  });

  const hint = missing === 'part' || canAllow ? '' : 'Scroll to the end to allow it.';
  const foot = (
    <div class="verdict">
      {missing !== null && <MissingNotice agent={agent} missing={missing} />}
      <p class="note" role="status">
        {over ? 'No longer waiting.' : hint}
      </p>
      <Answers id={agent.id} onAnswered={() => go(null)} {...{ question, canAllow, over }} />
    </div>
  );
  return (
    <Sheet
      title={fullName(agent)}
      aside={kindLabelOf(view, agent.kind)}
      back={() => go(null)}
      {...{ foot, height }}
    >
      <div class="reading">
        <RequestText text={question.text} />
        <div ref={end} />
      </div>
    </Sheet>
  );
}

/**
 * Shows the full text of a request that cannot be allowed from its card. It never switches to a
 * later request, because the user has not chosen to review that one.
 */
export function RequestPage(props: RequestPageProps): JSX.Element {
  const [height] = useState(() => heightFor(props.question));
  const last = useRef(props.question);
  const live = props.view.board.agents.find(({ id }) => id === props.agent.id)?.question;
  const over = live?.id !== props.question.id;
  if (live && !over) last.current = live;
  const question = last.current;
  // Resizing the pane can reveal more text. The `key` then makes the user read it from the start.
  return <RequestReview key={question.text} {...props} {...{ question, over, height }} />;
}
