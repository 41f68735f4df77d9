import type { Kind } from '../kind';
import { claude } from './claude';
import { codex } from './codex';
import { gemini } from './gemini';
import { opencode } from './opencode';

export const MAIN_KINDS = [claude, codex, opencode, gemini];

export const KINDS = [...MAIN_KINDS];

export function kindById(id: string): Kind {
  const kind = KINDS.find((candidate) => candidate.id === id);
  if (!kind) throw new Error(`The rig has no kind "${id}".`);
  return kind;
}
