// Control characters and direction overrides let text redraw a terminal or pose as other text.
const UNSAFE = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]+/gu;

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
