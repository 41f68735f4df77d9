// Text as people hand it over, in a file or on a stream.
import { readFileSync, statSync } from 'node:fs';

const MAX_TEXT_BYTES = 4 * 2 ** 20;

function checkSize(bytes: number, limit: number): void {
  if (bytes <= limit) return;
  throw new Error(`it is over ${limit < 2 ** 20 ? `${limit / 1024} KB` : `${limit / 2 ** 20} MB`}`);
}

/** Without a byte-order mark. */
function decode(bytes: Buffer): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch (cause) {
    throw new Error('it is not saved as UTF-8 text', { cause });
  }
}

export function readText(path: string, limit = MAX_TEXT_BYTES): string {
  checkSize(statSync(path).size, limit);
  return decode(readFileSync(path));
}

/** Stops reading as soon as there is too much. */
export async function readStream(stream: AsyncIterable<Buffer>): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of stream) {
    checkSize((size += chunk.length), MAX_TEXT_BYTES);
    chunks.push(chunk);
  }
  return decode(Buffer.concat(chunks));
}
