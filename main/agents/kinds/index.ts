import type { Definition } from '../definition';
import { claude } from './claude';
import { codex } from './codex';
import { gemini } from './gemini';
import { generic } from './generic';
import { grok } from './grok';
import { opencode } from './opencode';
import { pingme } from './pingme';
import { shell } from './shell';

export const BUILT_IN: Definition[] = [claude, codex, gemini, opencode, grok, pingme];

/** Rules for commands that the user adds. */
export const DETECTORS: Definition[] = [generic, shell];
