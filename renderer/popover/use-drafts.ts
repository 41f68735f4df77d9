import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Draft, Drafts, NewAgentForm } from '../../main/model/drafts';

const NONE: Drafts = { texts: [], form: { task: '', kind: null, host: null, folder: null } };

export interface DraftStore extends Drafts {
  /** Why the drafts could not be saved to disk. */
  fault: string | null;
  /** Adds or replaces a draft. A draft with no text is discarded. */
  put: (draft: Draft) => void;
  /** Adds text to the end of a draft, as that draft is by now. */
  append: (draft: Draft, text: string) => void;
  changeForm: (changes: Partial<NewAgentForm>) => void;
}

/**
 * All text that is typed and not yet sent. Each change goes to the main process, which stores it.
 */
export function useDrafts(): DraftStore | null {
  // A ref, so that a change made after an `await` builds on the changes made meanwhile.
  const drafts = useRef<Drafts | null>(null);
  const [fault, setFault] = useState<string | null>(null);
  const [, redraw] = useState({});
  useLayoutEffect(() => {
    void window.panelight.request('getDrafts', undefined).then((outcome) => {
      drafts.current = (outcome.ok && outcome.value) || NONE;
      redraw({});
    });
  }, []);

  function save(change: (now: Drafts) => Drafts): void {
    drafts.current = change(drafts.current ?? NONE);
    redraw({});
    void window.panelight
      .request('saveDrafts', drafts.current)
      .then((outcome) => setFault(outcome.ok ? null : outcome.message));
  }

  function put(draft: Draft): void {
    save(({ texts, form }) => {
      const others = texts.filter(({ key }) => key !== draft.key);
      return { form, texts: draft.text === '' ? others : [...others, draft] };
    });
  }

  return (
    drafts.current && {
      ...drafts.current,
      fault,
      put,
      append(draft, text) {
        const before = drafts.current?.texts.find(({ key }) => key === draft.key)?.text;
        put({ ...draft, text: before ? `${before}\n\n${text}` : text });
      },
      changeForm: (changes) => save((now) => ({ ...now, form: { ...now.form, ...changes } })),
    }
  );
}
