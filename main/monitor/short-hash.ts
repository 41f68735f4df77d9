import { createHash } from 'node:crypto';

export function shortHash(...parts: (string | number | null)[]): string {
  return createHash('sha256').update(parts.join('\0')).digest('hex').slice(0, 10);
}
