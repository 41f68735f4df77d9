import { useState } from 'preact/hooks';
import type { Answer } from '../../../main/model/answer';
import type { Agent, Question } from '../../../main/model/board';
import { answerPrefix, blankDraft } from '../draft-recipient';
import type { DraftStore } from '../use-drafts';
import { useJustChanged } from '../use-just-changed';
import { isCoveredBy } from './form-pages';
import type { Answers, FormProgress } from './use-answers';

/** How long the buttons stay disabled after an answer, while the board catches up. */
const SETTLING_MS = 2000;
/** Matches more than the effect `deny`: "No, and never ask again" allows nothing either. */
export const REFUSES = /^(?:\(n\)o|no|deny|reject|cancel|don['’]t trust)\b/i;

export interface Asked {
  agent: Agent;
  question: Question;
  drafts: DraftStore;
  answers: Answers;
  onAnswered: () => void;
}

export interface Answering {
  submit: (answer: Answer, confirmed?: true) => void;
  /** An answer is on its way, or has just been accepted. */
  isBusy: boolean;
  refusal: string | null;
  /** What was typed for this request. A form has one `part` for each question. */
  typed: (part: number) => string;
  type: (part: number, text: string) => void;
  progress: FormProgress;
  advance: (change: Partial<FormProgress>) => void;
}

/** Typed text is a draft, so it is kept as an unsent message if the request goes away. */
export function useAnswer({ agent, question, drafts, answers, onAnswered }: Asked): Answering {
  const [accepted, setAccepted] = useState<{ question: Question } | null>(null);
  const isSettling =
    useJustChanged(accepted, SETTLING_MS) && isCoveredBy(accepted?.question, question);
  const prefix = answerPrefix(agent.id, question.id);

  async function submit(answer: Answer, confirmed?: true): Promise<void> {
    if (!(await answers.send(agent, question, answer, confirmed))) return;
    const sent = (answer.by === 'form' ? answer.answers : [answer]).map(({ text }) => text);
    for (const draft of drafts.texts) {
      const isSent = draft.key.startsWith(prefix) && sent.includes(draft.text);
      if (isSent) drafts.put({ ...draft, text: '' });
    }
    setAccepted({ question });
    onAnswered();
  }

  const [, redraw] = useState({});
  const kept = answers.forms.get(agent.id);
  const progress = kept?.question === question.id ? kept : { step: 0, chosen: {} };
  function advance(change: Partial<FormProgress>): void {
    answers.forms.set(agent.id, { ...progress, ...change, question: question.id });
    redraw({});
  }

  const failure = answers.failures.find((one) => one.agent === agent.id);
  return {
    progress,
    advance,
    submit: (answer, confirmed) => void submit(answer, confirmed),
    isBusy: answers.underWay.has(agent.id) || isSettling,
    refusal: failure?.question === question.id ? failure.message : null,
    typed: (part) => drafts.texts.find(({ key }) => key === prefix + part)?.text ?? '',
    type: (part, text) => drafts.put({ ...blankDraft('message', agent), key: prefix + part, text }),
  };
}
