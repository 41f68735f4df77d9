import { createInterface } from 'node:readline/promises';

/** Null where nobody is at a terminal to answer. */
export async function ask(question: string): Promise<string | null> {
  if (!process.stdin.isTTY || process.stdin.readableEnded) return null;
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  try {
    return (await terminal.question(question)).trim();
  } finally {
    terminal.close();
  }
}

export async function agrees(question: string): Promise<boolean | null> {
  const reply = await ask(`${question} [y/N] `);
  return reply === null ? null : /^y(?:es)?$/i.test(reply);
}
