import type { Rule } from '../../model/definition';
import type { Definition, Detector } from '../definition';
import { BRAILLE, boxedInput, CHOSEN_OPTION, KEY, r, ruledInput } from './common';

export const CRASH = r`panic: |fatal error: |Traceback \(most recent call last\)|thread '.*' .*panicked at|Exception in thread |Segmentation fault|Unhandled exception|Uncaught \w*(?:Error|Exception)|Node\.js v\d+\.\d+\.\d+$`;

export const YES_OR_NO = r`[\[(]y(?:es)?/no?(?:/[^\s)]+)?[\])]|\(Y\)es/\(N\)o.*?|\? \(y\)`;
export const PASSWORD = r`\b(?:password|passphrase)(?: for .*)?:`;

/** Questions that any command may stop at. */
export const LINE_QUESTIONS: Rule[] = [
  {
    id: 'yes-or-no',
    state: 'blocked',
    region: 'last-line',
    pattern: r`^(?<question>.*(?:${YES_OR_NO}))[ :?]*$`,
    reason: 'Confirmation',
  },
  {
    id: 'password',
    state: 'blocked',
    region: 'last-line',
    pattern: r`^(?<question>.*${PASSWORD}|Press (?:enter|return|any key)\b.*)$`,
    reason: 'Input',
  },
];

export const genericScreen: Detector = {
  layout: {
    inputs: [boxedInput('[>❯›] '), ruledInput(' ?[>❯›](?: |$)')],
    dialogSign: CHOSEN_OPTION,
    dialogTop: r`(?<=\n\n)(?![ ❯›>]*\d+\. ).*\?$`,
  },
  rules: [
    ...LINE_QUESTIONS,
    {
      id: 'choice',
      state: 'blocked',
      region: 'dialog',
      pattern: r`^ *(?<question>.*\?)\s+(?:\d\.[ ].*\n *)*[❯›>] *\d\. .*(?:\n.*){0,8}\z`,
      output: 'quiet',
      reason: 'Question',
    },
    {
      id: 'spinner',
      state: 'working',
      region: 'status',
      pattern: r`^\s*(?:${BRAILLE}|[◐◓◑◒])+\s*(?<summary>.*)|(?:esc|ctrl\+c|[(•·] *${KEY}) to (?:interrupt|cancel|stop)[^()]*\)$`,
      activity: 'thinking',
    },
    {
      id: 'prompt',
      state: 'idle',
      region: 'last-line',
      pattern: r`^\s*(?:\(.*\) ?)?(?:[>$#%❯›]|>>>|[a-z][\w.-]*>|claude:|\S+@\S+.*[$#%])$`,
    },
    {
      id: 'crash',
      state: 'error',
      region: 'screen',
      pattern: r`^(?<reason>(?:${CRASH}).*)(?:\n(?:(?=[ \t]|goroutine|\S+\(|exit status|note:).+)?)*(?:\n.*)?\z`,
      output: 'quiet',
    },
    { id: 'input-box', state: 'idle', region: 'input', pattern: r`\S` },
    {
      id: 'thinking',
      state: 'working',
      region: 'last-line',
      pattern: r`^\W*(?<summary>(?:thinking|analy[sz]ing|reading|processing|generating)\b.*)`,
      activity: 'thinking',
    },
    {
      id: 'output',
      state: 'working',
      region: 'last-line',
      pattern: r`(?<summary>\S.*)`,
      activity: 'executing',
    },
  ],
};

export const generic: Definition = {
  id: 'generic',
  label: 'Any command',
  verification: { level: 'docs' },
  process: { names: [] },
  detectors: [genericScreen],
};
