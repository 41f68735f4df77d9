// Types into one pane. All of it goes as a script, which a frozen server does not run late.
import { randomUUID } from 'node:crypto';
import type { TmuxServer } from './server';
import { script, type Command } from './syntax';
import type { PaneView } from './view';

/** Copy mode would take keys as its own, and strip a paste of its brackets. */
function leaveMode({ id }: PaneView): Command {
  return ['if-shell', '-F', '-t', id, '#{pane_in_mode}', script([['copy-mode', '-q', '-t', id]])];
}

/** Presses one key, by tmux's name for it. */
export async function press(tmux: TmuxServer, pane: PaneView, key: string): Promise<void> {
  const send = ['send-keys', '-t', pane.id, key];
  const option = ['set-option', '-p', '-t', pane.id];
  const alone = [
    [...option, 'synchronize-panes', 'off'],
    send,
    pane.synchronized === 'own'
      ? [...option, 'synchronize-panes', 'on']
      : [...option, '-u', 'synchronize-panes'],
  ];
  await tmux.run([leaveMode(pane), ...(pane.synchronized ? alone : [send])]);
}

/** Pastes text byte for byte, in brackets if the program has asked for them. */
export function paste(tmux: TmuxServer, pane: PaneView, text: string): Promise<void> {
  return pasteWith(tmux, pane, text, '-pr');
}

/** Runs a line in a pane's shell. No brackets: a killed program may have left them asked for. */
export async function runInShell(tmux: TmuxServer, pane: PaneView, line: string): Promise<void> {
  await press(tmux, pane, 'C-u');
  await pasteWith(tmux, pane, `${line}\n`, '-r');
}

async function pasteWith(
  tmux: TmuxServer,
  pane: PaneView,
  text: string,
  flags: string,
): Promise<void> {
  const buffer = `panelight-${randomUUID()}`;
  try {
    await tmux.run([
      leaveMode(pane),
      ['set-buffer', '-b', buffer, '--', text],
      ['paste-buffer', flags, '-d', '-b', buffer, '-t', pane.id],
    ]);
  } catch (error) {
    await tmux.attempt([['delete-buffer', '-b', buffer]]).catch(() => undefined);
    throw error;
  }
}
