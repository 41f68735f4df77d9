// Reads the value of a flag, however it is spelled. Pure.
import type { Part } from './arguments';
import { grammarOf } from './grammar';

const IS_GIVEN = /^(?:limit|grant|unknown|unsure)$/;
/** `--name`, `--name=value`, `-n`, `-nvalue` or `-n=value`. */
const SPELLING = /^(--[^=]+|-[^-])(?:=?([^]+)|=)?$/;

/** The values of the named flags, in order. A switch has `true` or `false`. */
export function flagValues(kind: string, parts: Part[], names: string[]): string[] {
  const isYargs = grammarOf(kind).takesBooleans;
  return parts.flatMap(({ role, words: [word = '', next] }) => {
    const [, given = '', joined] = SPELLING.exec(word) ?? [];
    if (!IS_GIVEN.test(role)) return [];
    const name = isYargs ? yargsName(given) : given;
    if (isYargs && names.includes(name.replace(/^--no-/, '--')) && !names.includes(name)) {
      return 'false';
    }
    return names.includes(name) ? (joined ?? next ?? 'true') : [];
  });
}

/** yargs also takes `--approvalMode` for `--approval-mode`, and `--y` for `-y`. */
function yargsName(name: string): string {
  return name
    .replace(/(?<=[a-z])[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)
    .replace(/^--(\w)$/, '-$1');
}
