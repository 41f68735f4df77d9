// Checks a message, and prepares its text for pasting.
import { MAX_MESSAGE_LENGTH } from '../../model/actions';

/** An escape could end the paste early, and make keys of the rest. */
const CONTROL = /(?![\t\n])\p{Cc}/u;

/** The message as it will be pasted: line ends as LF, and none at the end. */
export function cleanMessage(text: string): string {
  if (text.length > MAX_MESSAGE_LENGTH) {
    throw new Error('The message is over a million characters long.');
  }
  const message = text
    .replace(/^\uFEFF/, '')
    .replace(/\r\n?/g, '\n')
    .replace(/(?<!\n)\n+$/, '');
  const control = CONTROL.exec(message);
  if (control !== null) {
    const code = control[0].charCodeAt(0).toString(16).toUpperCase().padStart(4, '0');
    const line = message.slice(0, control.index).split('\n').length;
    throw new Error(`The message has a control character (U+${code}) on line ${line}.`);
  }
  if (message.trim() === '') throw new Error('The message is empty.');
  return message;
}

/** After `\` Enter starts a new line, and after `@name` it completes a path. A space ends both. */
export function readyForEnter(message: string): string {
  return /\\$|(?:^|\s)@\S*$/.test(message.slice(-500)) ? `${message} ` : message;
}
