import type { Kind } from '../kind';
import { claude } from './claude';
import { cline } from './cline';
import { codex } from './codex';
import { copilot } from './copilot';
import { gemini } from './gemini';
import { grok } from './grok';
import { kilo } from './kilo';
import { kimi } from './kimi';
import { opencode } from './opencode';
import { pi } from './pi';
import { qwen } from './qwen';

export const MAIN_KINDS = [claude, codex, opencode, gemini];

export const KINDS = [...MAIN_KINDS, grok, copilot, qwen, kimi, pi, kilo, cline];

export function kindById(id: string): Kind {
  const kind = KINDS.find((candidate) => candidate.id === id);
  if (!kind) throw new Error(`The rig has no kind "${id}".`);
  return kind;
}
