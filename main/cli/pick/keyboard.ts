// Tells pressed keys from pasted text, which must never act as keys.
import { emitKeypressEvents, type Interface, type Key } from 'node:readline';

/** `name` is a character, or a word such as `up`, `return` or `ctrl+c`. */
export type Input = { type: 'key'; name: string } | { type: 'text'; text: string };

/** Where a terminal does not mark a paste, it shows as characters that come closer than this. */
const BURST_MS = 25;
/** If the end of a paste is lost, keys work again after this long. */
const LOST_END_MS = 5000;
const ESCAPE_MS = 100;
/** They repeat quickly when held down, and send nothing to an agent. */
const REPEATING = ['up', 'down', 'pageup', 'pagedown', 'backspace'];

function nameOf({ sequence = '', name = '', ctrl, meta }: Key): string {
  if (/^\P{Cc}+$/u.test(sequence)) return sequence;
  return ctrl ? `ctrl+${name}` : meta && name !== 'escape' ? `alt+${name}` : name;
}

function textOf(keys: Key[]): string {
  return keys
    .map(({ sequence = '' }) => (sequence.startsWith('\x1b') ? '' : sequence))
    .join('')
    .replace(/\r\n?/g, '\n')
    .replace(/(?![\n\t])\p{Cc}/gu, '');
}

/** Returns the function that stops reading. */
export function readKeyboard(
  stream: NodeJS.ReadableStream,
  onInput: (input: Input) => void,
): () => void {
  let burst: Key[] = [];
  let isPasting = false;
  let timer: NodeJS.Timeout | undefined;

  function endBurst(): void {
    const [keys, [only]] = [burst, burst];
    burst = [];
    isPasting = false;
    if (only && keys.length === 1) onInput({ type: 'key', name: nameOf(only) });
    else onInput({ type: 'text', text: textOf(keys) });
  }

  function onKeypress(_text: string | undefined, key: Key): void {
    if (key.name === 'paste-start') isPasting = true;
    if (key.name === 'paste-end') isPasting = false;
    if (burst.length === 0 && REPEATING.includes(nameOf(key))) {
      return onInput({ type: 'key', name: nameOf(key) });
    }
    burst.push(key);
    clearTimeout(timer);
    timer = setTimeout(endBurst, isPasting ? LOST_END_MS : BURST_MS);
  }

  emitKeypressEvents(stream, { escapeCodeTimeout: ESCAPE_MS } as unknown as Interface);
  stream.on('keypress', onKeypress);
  return () => {
    clearTimeout(timer);
    stream.off('keypress', onKeypress).pause();
  };
}
