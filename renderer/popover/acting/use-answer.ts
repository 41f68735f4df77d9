import { useRef, useState } from 'preact/hooks';
import type { Answer } from '../../../main/model/answer';
import type { Agent, Question } from '../../../main/model/board';
import { answerPrefix, blankDraft } from '../draft-recipient';
import type { DraftStore } from '../use-drafts';
import { useJustChanged } from '../use-just-changed';

/** How long the buttons stay disabled after an answer, while the board catches up. */
const SETTLING_MS = 2000;
/** Matches more than the effect `deny`: "No, and never ask again" allows nothing either. */
export const REFUSES = /^(?:\(n\)o|no|deny|reject|cancel|don['’]t trust)\b/i;

export interface Asked {
  agent: Agent;
  question: Question;
  drafts: DraftStore;
  onAnswered: () => void;
}

export interface Answering {
  submit: (answer: Answer) => void;
  /** An answer is on its way, or has just been accepted. */
  isBusy: boolean;
  refusal: string | null;
  /** What was typed for this request. A form has one `part` for each question. */
  typed: (part: number) => string;
  type: (part: number, text: string) => void;
}

/** Typed text is a draft, so it is kept as an unsent message if the request goes away. */
export function useAnswer({ agent, question, drafts, onAnswered }: Asked): Answering {
  const underWay = useRef(false);
  const [accepted, setAccepted] = useState(0);
  const [refusal, setRefusal] = useState<string | null>(null);
  const [, redraw] = useState({});
  const isSettling = useJustChanged(accepted, SETTLING_MS);
  const prefix = answerPrefix(agent.id, question.id);

  async function submit(answer: Answer): Promise<void> {
    if (underWay.current) return;
    underWay.current = true;
    setRefusal(null);
    redraw({});
    const payload = { id: agent.id, question: question.id, answer };
    const outcome = await window.panelight.request('answer', payload);
    underWay.current = false;
    if (!outcome.ok) return setRefusal(outcome.message);
    const sent = (answer.by === 'form' ? answer.answers : [answer]).map(({ text }) => text);
    for (const draft of drafts.texts) {
      const isSent = draft.key.startsWith(prefix) && sent.includes(draft.text);
      if (isSent) drafts.put({ ...draft, text: '' });
    }
    setAccepted((count) => count + 1);
    onAnswered();
  }

  return {
    submit: (answer) => void submit(answer),
    isBusy: underWay.current || isSettling,
    refusal,
    typed: (part) => drafts.texts.find(({ key }) => key === prefix + part)?.text ?? '',
    type: (part, text) => drafts.put({ ...blankDraft('message', agent), key: prefix + part, text }),
  };
}
