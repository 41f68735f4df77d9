import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Agent, Question } from '../../../main/model/board';
import { fullName } from '../../../main/model/wording';
import { kindLabelOf } from '../../shared/kinds';
import type { PageProps } from '../place';
import { Sheet } from '../sheet';
import { useWhollyInView } from '../use-in-view';
import { useKey } from '../use-key';
import { Answers, optionOf, pressOption } from './answers';
import { Lack, missingFrom, RequestText } from './request';

/** Roughly, for a window that fits the request. What does not fit is scrolled. */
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

function Reading(props: RequestPageProps & { over: boolean; height: number }): JSX.Element {
  const { view, go, agent, question, over, height } = props;
  const end = useRef<HTMLDivElement>(null);
  const hasSeenEnd = useRef(false);
  if (useWhollyInView(end)) hasSeenEnd.current = true;
  const missing = missingFrom(question);
  const canAllow = hasSeenEnd.current && missing !== 'part';

  // So that the arrows and End scroll the text.
  useLayoutEffect(() => end.current?.closest('main')?.focus(), []);
  useKey((event) => {
    const option = optionOf(event);
    if (option !== null) pressOption(document.body, option);
  });

  const hint = missing === 'part' || canAllow ? '' : 'Scroll to the end to allow it.';
  const foot = (
    <div class="verdict">
      {missing !== null && <Lack agent={agent} missing={missing} />}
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
 * All the text of one request: the second step for one that its card may not allow. It never
 * shows a later request, for which the person has not taken the first step.
 */
export function RequestPage(props: RequestPageProps): JSX.Element {
  const [height] = useState(() => heightFor(props.question));
  const last = useRef(props.question);
  const live = props.view.board.agents.find(({ id }) => id === props.agent.id)?.question;
  const over = live?.id !== props.question.id;
  if (live && !over) last.current = live;
  const question = last.current;
  // A resize of the pane can bring more of the text, which is then read from its start.
  return <Reading key={question.text} {...props} {...{ question, over, height }} />;
}
