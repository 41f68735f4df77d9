// Shows the characters that would otherwise hide or reorder what an agent wrote.
import type { JSX } from 'preact';
import { codeOf, HIDDEN_CHARACTER } from '../../../main/model/text';

/** Emoji and some scripts need these joiners and spaces, so prose keeps them. */
const USUAL_IN_PROSE = /\p{Zs}|\p{Join_Control}|\ufe0e|\ufe0f/u;

export function VisibleText({ text, prose }: { text: string; prose?: true }): JSX.Element {
  // The pattern captures, so every second part is one hidden character.
  const parts = text.split(HIDDEN_CHARACTER).map((part, index) =>
    index % 2 === 0 || (prose && USUAL_IN_PROSE.test(part)) ? (
      part
    ) : (
      <mark key={index} class="hidden-character" title="An invisible character">
        {codeOf(part)}
      </mark>
    ),
  );
  return <>{parts}</>;
}
