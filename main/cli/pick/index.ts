// The popover's list in a terminal.
import { PassThrough } from 'node:stream';
import { createPrompt, ExitPromptError, useEffect, useState } from '@inquirer/core';
import type { Call } from '../../model/api';
import type { Board } from '../../model/board';
import { homeOf } from '../../store/home';
import { readSettings } from '../../store/settings-file';
import { keepUnsent } from '../../store/unsent';
import { toolRunner } from '../../terminals/run-tool';
import { connect, type HostOptions } from '../connect';
import { untilStopped } from '../signals';
import { UsageError } from '../usage-error';
import { readKeyboard } from './keyboard';
import { Picker } from './picker';

const CLOCK_MS = 1000;
const CLEAR = '\x1b[H\x1b[2J';
/** The alternate screen, no cursor, and marks around a paste. */
const ENTER_SCREEN = `\x1b[?1049h${CLEAR}\x1b[?25l\x1b[?2004h`;
const LEAVE_SCREEN = '\x1b[?2004l\x1b[?25h\x1b[?1049l';

const { stdin, stdout, env } = process;

/** Naming it makes a jump switch this very client, which also works over SSH. */
async function ownClient(): Promise<string | undefined> {
  if (!env.TMUX) return undefined;
  const tmux = readSettings(env).tmuxPath || 'tmux';
  const result = await toolRunner(env)([tmux, 'display-message', '-p', '#{client_name}']);
  return result.stdout.trim() || undefined;
}

/** Ends with where it has kept the texts that were typed and not sent, if there are any. */
const prompt = createPrompt<string, { call: Call; board: Board }>(({ call, board }, done) => {
  const [frame, show] = useState(' ');
  useEffect(() => {
    let isOpen = true;
    // The texts are kept first, since the terminal may be gone.
    const quit = (): void => {
      if (!isOpen) return;
      isOpen = false;
      const { unsent } = picker;
      done(unsent.length > 0 ? keepUnsent(homeOf(env), unsent.join('\n\n')) : '');
    };
    const picker: Picker = new Picker(call, board, {
      terminal: () => ({ columns: stdout.columns, rows: stdout.rows, colour: stdout.hasColors() }),
      show: (text) => isOpen && show(text),
      client: ownClient,
      quit,
    });
    const onResize = (): void => {
      stdout.write(CLEAR);
      show(' ');
      picker.onResize();
    };
    const start = setTimeout(() => {
      onResize();
      void picker.follow(() => isOpen);
    });
    const clock = setInterval(() => picker.redraw(), CLOCK_MS);
    const stopReading = readKeyboard(stdin, (input) => picker.onInput(input));
    stdout.on('resize', onResize);
    void untilStopped().then(quit);
    // A terminal that has closed can show here before its SIGHUP comes.
    stdin.on('end', quit).on('error', quit);
    return () => {
      isOpen = false;
      clearTimeout(start);
      clearInterval(clock);
      stopReading();
      stdout.off('resize', onResize);
    };
  }, []);
  return frame;
});

export async function pick(options: HostOptions): Promise<void> {
  if (!stdin.isTTY || !stdout.isTTY) {
    throw new UsageError('"pick" needs a terminal. "panelight status" prints the list.');
  }
  await connect({ ...options, follows: true }, async (call) => {
    const board = await call('getBoard', undefined);
    stdin.setRawMode(true);
    stdout.write(ENTER_SCREEN);
    let kept = '';
    try {
      // The prompt gets no input of its own, since its line editor would act on a pasted Ctrl+D.
      kept = await prompt({ call, board }, { input: new PassThrough(), clearPromptOnDone: true });
    } catch (error) {
      if (!(error instanceof ExitPromptError)) throw error;
    } finally {
      stdout.write(LEAVE_SCREEN);
      stdin.setRawMode(false);
    }
    if (kept) console.error(kept);
  });
}
