import { localHost } from '../hosts/local';
import { HOOK_KINDS, type HookAction, type HookKind } from '../model/conversations';
import { Hooks } from '../actions/hooks';
import { homeOf, refuseInDemo } from '../store/home';
import { agrees } from './ask';

const MARKS = { added: '+ ', removed: '- ', same: '  ', gap: '  …' };

function hooksOf(kind: HookKind): Hooks {
  return new Hooks(kind, localHost(process.env), homeOf(process.env).hooks);
}

export function hookStatus({ json }: { json?: boolean }): void {
  const all = HOOK_KINDS.map((kind) => hooksOf(kind).status());
  const lines = all.map(
    ({ kind, file, installed, fault }) =>
      `${kind.padEnd(8)}${fault ?? `${installed ? 'installed' : 'not installed'} in ${file}`}`,
  );
  console.log(json ? JSON.stringify(all) : lines.join('\n'));
}

export async function changeHooks(
  action: HookAction,
  kind: HookKind,
  { yes }: { yes?: boolean },
): Promise<void> {
  refuseInDemo(homeOf(process.env), 'change hooks');
  const hooks = hooksOf(kind);
  const { file, diff, basis, note } = hooks.preview(action);
  if (diff.length === 0) {
    // Puts the script back, if that has been deleted.
    hooks.change(action, basis);
    return console.log(`The hooks are ${action === 'install' ? 'already' : 'not'} in ${file}.`);
  }
  console.log([file, ...diff.map(({ change, text }) => MARKS[change] + text)].join('\n'));
  if (!yes && !(await agrees('Make this change?')))
    throw new Error('Nothing was changed. --yes makes this change.');
  const backup = hooks.change(action, basis);
  const lines = [`The hooks are ${action}ed.`, backup && `The file as it was: ${backup}`, note];
  console.log(lines.filter(Boolean).join('\n'));
}
