// Converts between plain text and the pattern that matches it. A rule always stores the pattern.

const SPECIAL = /[\\^$.*+?()[\]{}|]/g;
/** Frames and the cursor of a list, which are not there in every region or at every moment. */
const DECORATION = /^[\s\u2500-\u259f❯›]+|[\s\u2500-\u259f]+$/g;

export function patternFor(text: string): string {
  return text.replace(SPECIAL, '\\$&');
}

/** The one text that a pattern matches, or null if it needs a regular expression. */
export function plainTextOf(pattern: string): string | null {
  const text = pattern.replace(/\\([^])/g, '$1');
  return patternFor(text) === pattern ? text : null;
}

/** The words of a line of a screen. One space in a pattern matches any amount of padding. */
export function wordsOf(line: string): string {
  return line.replace(DECORATION, '').replace(/\s+/g, ' ');
}
