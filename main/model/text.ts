// Control characters and direction overrides let text redraw a terminal or pose as other text.
const UNSAFE = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]+/gu;

/** Controls, format characters, and every blank other than a space, a tab and a line feed. */
export const HIDDEN_CHARACTER =
  /((?![ \t\n])[\p{Cc}\p{Cf}\p{Z}\p{Default_Ignorable_Code_Point}\u2800])/u;

/** `U+202E` */
export function codeOf(character: string): string {
  const code = character.codePointAt(0) ?? 0;
  return `U+${code.toString(16).toUpperCase().padStart(4, '0')}`;
}

/** Text from a screen, a title or a path, made safe to show on one line. */
export function oneLine(text: string): string {
  return text.replace(UNSAFE, ' ').replace(/ {2,}/g, ' ').trim();
}

/** For comparing texts that may have been wrapped at different widths. */
export function withoutSpaces(text: string): string {
  return text.replace(/\s/g, '');
}

export function clip(text: string, maxLength: number): string {
  const characters = [...text];
  return characters.length <= maxLength
    ? text
    : `${characters
        .slice(0, maxLength - 1)
        .join('')
        .trimEnd()}…`;
}
