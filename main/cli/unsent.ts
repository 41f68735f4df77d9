import { messageOf } from '../model/wording';
import type { Home } from '../store/home';
import { writeWhole } from '../store/whole-file';

/** Keeps a text that was not delivered, and gives the line that says where. */
export function keepUnsent({ unsent }: Home, text: string): string {
  try {
    writeWhole(unsent, text, { mode: 0o600 });
    return `The text is kept in ${unsent}`;
  } catch (error) {
    return `The text could not be kept: ${messageOf(error)}`;
  }
}
