// The flags and subcommands of opencode, from the `--help` of the release that the rig pins.
import type { Grammar } from '../../launch/grammar';

export const opencodeCommandLine: Grammar = {
  operand: 'folder',
  takesBooleans: true,
  resume: '--session',
  cautious: ['--agent', 'plan'],
  modes: { flag: '--agent', shows: { plan: /┃ +Plan(?: auto)? · / }, others: /┃ +[\w -]+ · / },
  isBypassed: (valuesOf) =>
    ['--auto', '--yolo', '--dangerously-skip-permissions'].some(
      (name) => valuesOf(name).at(-1) === 'true',
    ),
  subcommands: {
    attach: { operands: 1, kept: 'with-conversation' },
    run: { operands: 0 },
    pr: { operands: 1 },
  },
  flags: {
    limit: '--agent= --pure --hostname= --dir=',
    grant: '--auto --yolo --dangerously-skip-permissions --mdns --cors*',
    plain: `-m= --model= --port= --mdns-domain= --print-logs --log-level= --mini --no-replay
      --replay-limit= -u= --username=`,
    text: '-p= --password=',
    prompt: '--prompt= --command= -f* --file*',
    conversation: '-s= --session=',
    picks: '-c --continue --fork',
    once: '--format= --title= --variant= --thinking -i --interactive',
    elsewhere: '--attach=',
  },
};
