// What running copies of Panelight tell each other.
import * as z from 'zod';
import { copyFlagsSchema, type Copy } from '../../running-copy';
import { FILES_ONLY, operation, READS } from '../operation';

export const COPY_OPERATIONS = {
  /** Once a second, each other copy sends the owner its flags and gets back those of all copies. */
  checkIn: operation<Copy[]>()(z.strictObject({ pid: z.int().min(1), flags: copyFlagsSchema }), {
    ...READS,
    ...FILES_ONLY,
  }),
};
