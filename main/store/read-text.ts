// Reads UTF-8 text from a file or a stream, up to a size limit.
import { readFileSync, statSync } from 'node:fs';

const MAX_TEXT_BYTES = 4 * 2 ** 20;

function checkSize(bytes: number, limit: number): void {
  if (bytes <= limit) return;
  throw new Error(`it is over ${limit < 2 ** 20 ? `${limit / 1024} KB` : `${limit / 2 ** 20} MB`}`);
}

/** Decodes UTF-8, and drops a byte-order mark. */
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

/** Throws as soon as the text exceeds the size limit, without reading the rest. */
export async function readStream(stream: AsyncIterable<Buffer>): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of stream) {
    checkSize((size += chunk.length), MAX_TEXT_BYTES);
    chunks.push(chunk);
  }
  return decode(Buffer.concat(chunks));
}
