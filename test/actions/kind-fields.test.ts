// The code that acts on a definition's hooks, daemon and message channel.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { describe, expect, it } from 'vitest';
import { Hooks } from '../../main/actions/hooks';
import { chooseInput } from '../../main/actions/send/choose-input';
import { DeliveryFailure } from '../../main/actions/send/deliver';
import { localHost } from '../../main/hosts/local';
import { CLI } from '../support/stage';
import { useStage } from '../support/use-stage';

it('a kind with no hooks is refused by the command and by the operation', async () => {
  const stage = useStage();
  expect(await stage.cli(['hooks', 'install', 'gemini', '--yes'])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('claude, codex'),
  });
  expect(() => new Hooks('gemini', { env: {}, home: stage.dir }, stage.dir)).toThrow(
    'There are no hooks for "gemini", only for: claude, codex.',
  );
});

it("a command under a kind's daemon is not taken for the agent of the pane that it inherits", async () => {
  const stage = useStage();
  const { pane } = await stage.agent();
  const socket = await stage.format(pane, '#{socket_path}');
  const env = { ...stage.env, TMUX: `${socket},1,0`, TMUX_PANE: pane };
  const reportUnder = (argument: string) =>
    execa('sh', ['-c', '"$@"; exit $?', argument, process.execPath, CLI, 'report', 'idle'], {
      env,
      extendEnv: false,
      reject: false,
    });
  expect(await reportUnder('script')).toMatchObject({ exitCode: 0 });
  expect(await reportUnder('app-server')).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining("under Codex's daemon"),
  });
});

describe('an agent that listens on a port', () => {
  /** Its server logs each request, and refuses to submit. */
  async function listening(kind: string) {
    const stage = useStage();
    const log = join(stage.dir, 'requests');
    const server = spawn(process.execPath, [
      '-e',
      `require('http').createServer(async (request, response) => {
        const body = await require('stream/consumers').text(request);
        require('fs').appendFileSync(process.argv[1], request.url + ' ' + body + '\\n');
        response.writeHead(request.url.includes('submit') ? 500 : 200).end();
      }).listen(0, '127.0.0.1', () => console.log('listening'))`,
      log,
    ]);
    stage.onEnd(() => server.kill());
    await once(server.stdout, 'data');
    const host = localHost(stage.env);
    stage.onEnd(() => host.shell.close());
    const typed: unknown[] = [];
    const input = await chooseInput({
      kind: { id: kind },
      process: (await host.processes.snapshot()).tree(server.pid!),
      tmux: { host },
      type: (_, keys) => typed.push(keys),
    } as never);
    return { input, typed, requests: () => readFileSync(log, 'utf8') };
  }

  it("gets a message through its kind's channel, and a refusal is a failed delivery", async () => {
    const { input, typed, requests } = await listening('opencode');
    await input.type(null as never, 'hello');
    expect(requests()).toContain('/tui/append-prompt {"text":"hello"}');
    await expect(input.submit(null as never)).rejects.toStrictEqual(
      new DeliveryFailure(
        'opencode did not accept /tui/submit-prompt. The text may be in its input box.',
      ),
    );
    expect(typed).toEqual([]);
  });

  it('gets it by keyboard if its kind has no channel', async () => {
    const { input, typed } = await listening('kilo');
    await input.type(null as never, 'hello');
    expect(typed).toEqual([{ paste: 'hello' }]);
  });
});
