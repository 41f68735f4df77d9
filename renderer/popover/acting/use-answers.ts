import { useRef, useState } from 'preact/hooks';
import type { Answer } from '../../../main/model/answer';
import type { Agent, Question } from '../../../main/model/board';
import { fullName } from '../../../main/model/wording';

export interface FailedAnswer {
  agent: string;
  name: string;
  question: string;
  message: string;
}

/** How far a form has been filled in. */
export interface FormProgress {
  step: number;
  /** The options that were chosen at each step. */
  chosen: Record<number, number[]>;
}

export interface Answers {
  /** By agent id. It outlasts a look at another need, and the hiding of the popover. */
  forms: Map<string, FormProgress & { question: string }>;
  /** The ids of the agents to which an answer is on its way. */
  underWay: ReadonlySet<string>;
  /** The last failure of each agent, until it is closed or the agent is answered again. */
  failures: FailedAnswer[];
  closeFailure: (agent: string) => void;
  /** Returns whether the answer was accepted. */
  send: (agent: Agent, question: Question, answer: Answer, confirmed?: true) => Promise<boolean>;
}

/**
 * Tracks answers apart from their requests. One can take seconds, and by then its request may have
 * left the page: a form turns its pages, the person moves on, or the popover is hidden.
 */
export function useAnswers(): Answers {
  // Refs, so that the second of two quick clicks sees the first before any redraw.
  const underWay = useRef(new Set<string>()).current;
  const failures = useRef(new Map<string, FailedAnswer>()).current;
  const forms = useRef<Answers['forms']>(new Map()).current;
  const [, redraw] = useState({});

  function closeFailure(agent: string): void {
    failures.delete(agent);
    redraw({});
  }

  async function send(
    agent: Agent,
    { id: question }: Question,
    answer: Answer,
    confirmed?: true,
  ): Promise<boolean> {
    const { id } = agent;
    if (underWay.has(id)) return false;
    underWay.add(id);
    closeFailure(id);
    const outcome = await window.panelight.request('answer', {
      id,
      question,
      answer,
      ...(confirmed && { confirmed }),
    });
    underWay.delete(id);
    if (!outcome.ok) {
      failures.set(id, { agent: id, name: fullName(agent), question, message: outcome.message });
    }
    redraw({});
    return outcome.ok;
  }

  return { forms, underWay, failures: [...failures.values()], closeFailure, send };
}
