// Turns the calls that may be asking into requests, with what a waiting hook knows of each.
import { isDeepStrictEqual } from 'node:util';
import type { Files } from '../../../../hosts/host';
import type { NativeRequest, RequestBody } from '../../../../model/request';
import type { DialogType } from '../../../../model/verdict';
import { fields, text } from '../../../records/json-fields';
import { editBody, questionsBody, toolBody } from '../../../records/request-bodies';
import type { WaitingHook } from '../../../records/waiting-hooks';
import type { Call } from './open-calls';
import { mayRewrite, type Session } from './rewriting-hooks';

/** Makes each request once, since that reads the file to be edited and all the settings. */
export class Requests {
  private known = new Map<string, NativeRequest>();

  constructor(private readonly files: Files) {}

  /** Only the main agent's calls, `own`, can have a hook that waits. */
  async of(
    session: Session,
    calls: { own: Call[]; others: Call[] },
    hooks: WaitingHook[],
  ): Promise<NativeRequest[]> {
    const known = new Map<string, NativeRequest>();
    for (const call of [...calls.own, ...calls.others]) {
      const hook = calls.own.includes(call) ? hookOf(call, hooks) : undefined;
      const key = `${call.id} ${hook?.path}`;
      known.set(key, this.known.get(key) ?? (await this.make(session, call, hook)));
    }
    this.known = known;
    return [...known.values()];
  }

  private async make(session: Session, call: Call, hook?: WaitingHook): Promise<NativeRequest> {
    const { id, name } = call;
    const input = hook ? fields(hook.input.tool_input) : call.input;
    const body = (await bodyOf(this.files, { ...call, input })) ?? toolBody(name, input);
    const common = { id, type: typeOf(name), body };
    if (hook) return { ...common, isExact: true, hasChannel: true, channel: hook.path };
    const isExact = !(await mayRewrite(this.files, session, name).catch(() => true));
    return { ...common, isExact, hasChannel: false };
  }
}

/** A hook is not told its call's id. It has the input that will run, which may be a rewritten one. */
function hookOf(call: Call, hooks: WaitingHook[]): WaitingHook | undefined {
  const possible = hooks.filter(
    ({ input, startedAt }) => input.tool_name === call.name && startedAt >= call.notBefore,
  );
  const same = possible.find(({ input }) => isDeepStrictEqual(input.tool_input, call.input));
  // A hook of an earlier call of the same response may still be there, unless this call runs alone.
  return same ?? (call.runsAlone ? possible[0] : undefined);
}

function typeOf(tool: string): DialogType {
  if (tool === 'AskUserQuestion') return 'question';
  return tool === 'ExitPlanMode' ? 'plan' : 'permission';
}

async function bodyOf(files: Files, { name, input, cwd }: Call): Promise<RequestBody | null> {
  const [command, markdown] = [text(input.command), text(input.plan)];
  if (name === 'Bash' && command !== null) {
    const warning = input.dangerouslyDisableSandbox ? '(outside the sandbox)' : null;
    const description = [text(input.description), warning].filter(Boolean).join(' ') || null;
    return { form: 'command', command, cwd, description };
  }
  if (name === 'Write' || name === 'Edit') return editBody(files, cwd, input);
  if (name === 'ExitPlanMode' && markdown !== null) return { form: 'plan', markdown };
  return name === 'AskUserQuestion' ? questionsBody(input) : null;
}
