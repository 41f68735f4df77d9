import { oneLine } from '../model/text';

/** Gives the function that prints a name beside its lines, and nothing if it has none. */
export function fieldsAt(column: number): (name: string, lines: (string | null)[]) => string[] {
  return (name, lines) =>
    lines
      .filter((line) => line !== null)
      .map((line, index) => `${(index === 0 ? name : '').padEnd(column)}${oneLine(line)}`);
}
