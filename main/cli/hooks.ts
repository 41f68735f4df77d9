import type { HookAction } from '../model/conversations';
import { connect } from './connect';
import { agrees } from './terminal-question';

const MARKS = { added: '+ ', removed: '- ', same: '  ', gap: '  …' };

export function hookStatus({ json }: { json?: boolean }): Promise<void> {
  return connect({}, async (call) => {
    const all = await call('getHooks', undefined);
    const lines = all.map(
      ({ kind, file, installed, fault }) =>
        `${kind.padEnd(8)}${fault ?? `${installed ? 'installed' : 'not installed'} in ${file}`}`,
    );
    console.log(json ? JSON.stringify(all) : lines.join('\n'));
  });
}

export function changeHooks(
  action: HookAction,
  kind: string,
  { yes }: { yes?: boolean },
): Promise<void> {
  return connect({}, async (call) => {
    const { file, diff, basis, note } = await call('previewHooks', { kind, action });
    if (diff.length === 0) {
      // Puts the script back, if that has been deleted.
      await call('changeHooks', { kind, action, basis });
      return console.log(`The hooks are ${action === 'install' ? 'already' : 'not'} in ${file}.`);
    }
    console.log([file, ...diff.map(({ change, text }) => MARKS[change] + text)].join('\n'));
    if (!yes && !(await agrees('Make this change?'))) {
      throw new Error('Nothing was changed. --yes makes this change.');
    }
    const { backup } = await call('changeHooks', { kind, action, basis });
    const lines = [`The hooks are ${action}ed.`, backup && `The file as it was: ${backup}`, note];
    console.log(lines.filter(Boolean).join('\n'));
  });
}
