// The list of built-in kinds. No code outside this folder names one.
import type { Definition } from '../definition';
import { agy } from './agy';
import { aider } from './aider';
import { amp } from './amp';
import { claude } from './claude';
import { cline } from './cline';
import { codex } from './codex';
import { copilot } from './copilot';
import { crush } from './crush';
import { cursor } from './cursor';
import { devin } from './devin';
import { droid } from './droid';
import { gemini } from './gemini';
import { generic } from './generic';
import { goose } from './goose';
import { grok } from './grok';
import { hermes } from './hermes';
import { kilo } from './kilo';
import { kimi } from './kimi';
import { kiro } from './kiro';
import { maki } from './maki';
import { mastracode } from './mastracode';
import { omp } from './omp';
import { opencode } from './opencode';
import { pi } from './pi';
import { pingme } from './pingme';
import { qodercli } from './qodercli';
import { qwen } from './qwen';
import { shell } from './shell';

export const BUILT_IN: Definition[] = [
  claude,
  codex,
  gemini,
  opencode,
  grok,
  pingme,
  agy,
  aider,
  amp,
  cline,
  copilot,
  crush,
  cursor,
  devin,
  droid,
  goose,
  hermes,
  kilo,
  kimi,
  kiro,
  maki,
  mastracode,
  omp,
  pi,
  qodercli,
  qwen,
];

/** Rules for commands that the user adds. */
export const DETECTORS: Definition[] = [generic, shell];

/** Undefined for a kind that the user added, even one that borrows a built-in kind's rules. */
export function builtInKind(id: string): Definition | undefined {
  return BUILT_IN.find((definition) => definition.id === id);
}

export const KINDS_WITH_HOOKS = BUILT_IN.filter(({ hooks }) => hooks).map(({ id }) => id);
