// Ten needs of different sorts: how each comes about, the keys that answer it, and what must follow.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PLAN, QUESTION, type Kind } from '../kind';
import { trustingClaude } from '../kinds/claude';
import { codex } from '../kinds/codex';
import { gemini } from '../kinds/gemini';
import { opencode } from '../kinds/opencode';
import type { Exchange } from '../mock/exchange';
import { writeFiles } from '../scratch';
import type { RealAgent } from './real-agent';

/** A key as xdotool names it, a text to type, or a text that the popover must show first. */
export type Step = string | { type: string } | { shows: string };

export interface Need {
  /** Also the name of its folder. */
  name: string;
  kind(project: string): Kind;
  arise(agent: RealAgent, turn: Exchange): Promise<void>;
  steps: Step[];
  /** What the model must be told next, which it had not been told before. */
  tells: string[];
  /** What it must not be told. */
  omits?: string[];
  check?(agent: RealAgent): void;
}

const ALLOW = 'ctrl+y';
const SEND = 'ctrl+Return';
const write = (text: string): Step[] => ['ctrl+r', { type: text }, SEND];
const textOf = ({ scratch }: RealAgent, file: string) =>
  readFileSync(join(scratch.project, file), 'utf8');

const LINES = Array.from({ length: 47 }, (_, index) => `line-${index + 1}`);
const CURRENCIES = {
  question: 'Which currencies?',
  header: 'Money',
  options: ['EUR', 'USD', 'JPY'].map((label) => ({ label, description: 'A currency' })),
};

/** It restarts after its trust dialog, and takes a key that is pressed meanwhile for text. */
function trustingGemini(project: string): Kind {
  const trust = { '.gemini/trustedFolders.json': { [project]: 'TRUST_FOLDER' } };
  return {
    ...gemini,
    startup: [],
    async setup(url) {
      const { env, files } = await gemini.setup(url);
      return { env, files: { ...files, ...trust } };
    },
  };
}

function denied(name: string, kind: Need['kind'], reason: string): Need {
  return {
    name,
    kind,
    arise: (agent, turn) => agent.askToRun(turn, 'touch unwanted'),
    steps: [{ shows: 'touch unwanted' }, ...write(reason)],
    tells: [reason],
    check: (agent) => assert.equal(agent.hasMade('unwanted'), false),
  };
}

export const NEEDS: Need[] = [
  {
    name: 'long-command',
    kind: trustingClaude,
    arise: (agent, turn) =>
      agent.askToRun(turn, LINES.map((line) => `echo ${line} >> lines.txt`).join('\n')),
    steps: [{ shows: 'echo line-47' }, 'ctrl+o', 'End', ALLOW],
    tells: ['tool_result'],
    check: (agent) => assert.equal(textOf(agent, 'lines.txt'), `${LINES.join('\n')}\n`),
  },
  denied('claude-denial', trustingClaude, 'Use a branch for that'),
  {
    name: 'form',
    kind: trustingClaude,
    async arise(agent, turn) {
      const questions = [
        { ...QUESTION, multiSelect: false },
        { ...CURRENCIES, multiSelect: true },
      ];
      turn.call({ name: 'AskUserQuestion', input: { questions } });
      await agent.waitFor(QUESTION.question);
    },
    steps: [{ shows: 'Question 1 of 2' }, 'ctrl+2', { shows: 'JPY' }, 'ctrl+1', 'ctrl+3', SEND],
    tells: ['Floats', 'EUR, JPY'],
    omits: ['Integer cents', 'USD'],
  },
  {
    name: 'plan',
    kind: (project) => ({
      ...trustingClaude(project),
      command: 'claude --permission-mode plan',
      ready: 'plan mode on',
    }),
    async arise(agent, turn) {
      const { first, file, call, shows } = agent.kind.plan!;
      await writeFiles(agent.scratch.home, { [file!(JSON.stringify(turn.body))!]: PLAN });
      turn.call(first!);
      (await agent.model.next()).call(call(agent.scratch));
      await agent.waitFor(shows);
    },
    steps: [{ shows: 'Store prices as cents' }, ...write('Add a migration first')],
    tells: ['Add a migration first'],
    omits: ['approved your plan'],
  },
  {
    name: 'patch',
    kind: () => codex,
    async arise(agent, turn) {
      const { call, shows } = codex.dialogs!.find(({ name }) => name === 'permission-patch')!;
      turn.call(call(agent.scratch));
      await agent.waitFor(shows);
    },
    steps: [{ shows: 'export const total' }, ALLOW],
    tells: ['Success'],
    check: (agent) => assert.equal(textOf(agent, 'cart.js'), 'export const total = 0;\n'),
  },
  denied('codex-denial', () => codex, 'Stay inside the sandbox'),
  {
    name: 'reply',
    kind: () => codex,
    async arise(agent, turn) {
      turn.finish(
        'There are two ways.\n\n- Round each line\n- Round the sum\n\nWhich do you want?',
      );
      await agent.waitFor('Which do you want?');
    },
    steps: [{ shows: 'There are two ways.' }, ...write('The second, and test it')],
    tells: ['The second, and test it'],
  },
  {
    name: 'typed-answer',
    kind: () => opencode,
    async arise(agent, turn) {
      turn.call({ name: 'question', input: { questions: [QUESTION] } });
      await agent.waitFor(QUESTION.question);
    },
    steps: [{ shows: QUESTION.question }, ...write('As decimal strings')],
    tells: ['As decimal strings'],
    omits: ['Integer cents', 'Floats'],
  },
  {
    name: 'command',
    kind: () => opencode,
    arise: (agent, turn) => agent.askToRun(turn, 'expr 6000 + 42 | tee sum.txt'),
    steps: [{ shows: 'tee sum.txt' }, ALLOW],
    tells: ['6042'],
    check: (agent) => assert.equal(textOf(agent, 'sum.txt'), '6042\n'),
  },
  denied('gemini-denial', trustingGemini, 'Leave the files as they are'),
];
