import { expect, it, onTestFinished } from 'vitest';
import { useRelaunchStage } from '../conversations/relaunch-stage';
import { createScene, driveApp } from '../support/app';
import { until } from '../support/until';

const BYPASS = '--dangerously-skip-permissions';

it('shows what a restart or a resume would run, and runs it only after a yes', async () => {
  const scene = await createScene();
  onTestFinished(() => scene.end());
  const stage = useRelaunchStage(scene.stage);
  const flags = `--tools '' --disallowedTools '<b>x</b>' ${BYPASS}`;
  await stage.start(`TALK=${stage.talk} MY_TOKEN=hush boxed net claude 'fix it' ${flags}`);
  const { popover, openPopover } = await driveApp(stage, scene.desktop);
  const role = (role, name?) => popover.getByRole(role, { name, exact: true });
  const hasLaunch = (pid: number) =>
    Object.values(JSON.parse(stage.read('panelight/facts.json') || '{}').cards ?? {}).some(
      (card) => card.process.pid === pid && card.launch,
    );

  async function agreeTo(item: string, verb: string) {
    const count = stage.starts().length;
    const ask = async () => {
      await popover.locator('.row').click({ button: 'right' });
      await role('menuitem', item).click();
      return role('alertdialog').innerText();
    };
    const text = await ask();
    expect(text).toContain(`boxed net claude --resume ${stage.talk} ${flags}`);
    expect(text).toContain(`With ${BYPASS} it bypasses checks.`);
    await popover.keyboard.press('Enter');
    await role('alertdialog').waitFor({ state: 'detached' });
    await ask();
    expect(stage.starts()).toHaveLength(count);
    await role('alertdialog').getByRole('button', { name: verb }).click();
    const again = await until('the agent', () => stage.starts()[count]);
    expect(again).toMatchObject({ env: { BOXED: 'yes' }, args: expect.arrayContaining([BYPASS]) });
    return again.pid;
  }

  await until('its conversation', () => hasLaunch(stage.starts()[0].pid));
  await openPopover();
  const pid = await agreeTo('Restart…', 'Restart');
  await until('its conversation', () => hasLaunch(pid));
  await until('the restart to end', async () => {
    return (await stage.tmux('show', '-pq', '-t', '%0', 'remain-on-exit')) === '';
  });
  process.kill(pid);
  await popover.locator('.row[data-state=closed]').waitFor();
  await agreeTo('Resume', 'Resume');
  // An app that quits before this leaves the pipe for the command in /tmp.
  await until('the resume to end', () => stage.format('%0', '#{@panelight-resumed}'));
});
