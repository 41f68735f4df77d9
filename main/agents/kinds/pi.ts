import type { Definition } from '../definition';
import {
  asking,
  AT_PROMPT,
  BRAILLE,
  chores,
  failing,
  headless,
  interruptedBy,
  r,
  RULE_LINE,
} from './common';

export const pi: Definition = {
  id: 'pi',
  label: 'pi',
  verification: { level: 'live', version: '1.10.0' },
  process: {
    names: ['pi'],
    packages: ['@earendil-works/pi-coding-agent', '@mariozechner/pi-coding-agent'],
    notAgent: '--mode rpc|--list-models|--export',
    chores: r`${chores('config|list|update')}|(?:install|remove|uninstall|update) \S+(?: -l| --local)?$|(?:install|remove|uninstall) -\S+`,
  },
  detectors: [
    {
      layout: {
        inputs: [
          { top: '──.*─$', prompt: '', bottom: r`(?<!↑↓ navigate.*\n(?:.+\n)?\n*)${RULE_LINE}` },
          { top: '╭─+ π', prompt: '', bottom: '╰─' },
        ],
        dialogSign: '.*↑↓ navigate',
        dialogTop: '─{3}(?=[^]*↑↓ navigate)',
        // Only colour tells a request from a reply, and the last paragraph of a turn is a reply.
        reply: ` (?!${BRAILLE}|Error: |Warning: |Operation aborted)`,
        aside: ' If this looks like a pi bug',
        spinner: ` *${BRAILLE} `,
      },
      rules: [
        asking('extension-dialog', { reason: 'Confirmation' }, '^ *↑↓ navigate +enter select', 8),
        { id: 'retry', state: 'retrying', region: 'input', pattern: r`\A── ${BRAILLE} Retrying` },
        { id: 'border-spinner', state: 'working', region: 'input', pattern: r`\A── ${BRAILLE} ` },
        {
          id: 'older-retry',
          state: 'retrying',
          region: 'status',
          pattern: r`^ *${BRAILLE} Retrying`,
        },
        {
          id: 'spinner',
          state: 'working',
          region: 'status',
          pattern: r`^ *(?:${BRAILLE} \S|Working\.\.\.)`,
        },
        failing(
          '',
          r`Error: (?:\d{3}\b|Retry failed|Connection error|Request timed out|No (?:API key|model))`,
        ),
        interruptedBy('(?:Operation|Command) aborted'),
        {
          id: 'welcome',
          state: 'new',
          region: 'footer',
          pattern: r`^(?:\$0\.000 (?:\(sub\) )?)?0\.0%/`,
        },
        AT_PROMPT,
        headless('-p|--print'),
      ],
      signature: [{ region: 'footer', pattern: r`%/[\d.]+[kM] \(auto\)` }],
    },
  ],
};
