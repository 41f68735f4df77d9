import { CLAUDE_SETUPS } from './claude';
import { CODEX_SETUPS } from './codex';
import { GEMINI_SETUPS } from './gemini';
import { OPENCODE_SETUPS } from './opencode';

export const SETUPS = [...CLAUDE_SETUPS, ...CODEX_SETUPS, ...OPENCODE_SETUPS, ...GEMINI_SETUPS];

/** What `--short` runs, without their extra steps. */
export const SHORT_SETUPS = ['claude:named+inline', 'codex:still+untitled'];
