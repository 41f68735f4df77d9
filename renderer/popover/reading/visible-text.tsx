// Shows the characters that would otherwise hide or reorder what an agent wrote.
import type { JSX } from 'preact';

/** Controls, format characters, and every blank other than a space, a tab and a line feed. */
const HIDDEN = /((?![ \t\n])[\p{Cc}\p{Cf}\p{Z}\p{Default_Ignorable_Code_Point}\u2800])/u;
/** Emoji and some scripts need these joiners and spaces, so prose keeps them. */
const USUAL_IN_PROSE = /\p{Zs}|\p{Join_Control}|\ufe0e|\ufe0f/u;

function nameOf(character: string): string {
  const code = character.codePointAt(0) ?? 0;
  return `U+${code.toString(16).toUpperCase().padStart(4, '0')}`;
}

export function VisibleText({ text, prose }: { text: string; prose?: true }): JSX.Element {
  // The pattern captures, so every second part is one hidden character.
  const parts = text.split(HIDDEN).map((part, index) =>
    index % 2 === 0 || (prose && USUAL_IN_PROSE.test(part)) ? (
      part
    ) : (
      <mark key={index} class="hidden-character" title="An invisible character">
        {nameOf(part)}
      </mark>
    ),
  );
  return <>{parts}</>;
}
