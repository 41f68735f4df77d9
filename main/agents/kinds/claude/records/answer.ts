// Answers a request through the PermissionRequest hook that waits beside its dialog.
import type { Answer } from '../../../../model/answer';
import type { FormQuestion, NativeRequest } from '../../../../model/request';
import { fromLastPrompt } from '../../../records/growing-file';
import { fields, type Fields } from '../../../records/json-fields';
import type { RecordsReader } from '../../../records/reader';
import { answerHook, waitingHook } from '../../../records/waiting-hooks';
import { Transcript } from './transcript';

const GONE = 'That request is no longer open, so nothing was sent.';
/** Without this, the mode that follows a plan varies, and can be one that asks less. */
const ASK_AS_USUAL = { type: 'setMode', mode: 'default', destination: 'session' };

export const answerByHook: NonNullable<RecordsReader['answer']> = async (
  { files },
  { record },
  request,
  answer,
) => {
  if (request.channel === undefined || record === null) return false;
  // The hook lives on after the person has said yes in the dialog.
  const { reader } = await fromLastPrompt(files, record, () => new Transcript());
  const isOpen = reader.calls.waiting.some(({ id }) => id === request.id);
  const hook = isOpen ? waitingHook(request.channel) : null;
  if (hook === null) throw new Error(GONE);
  const decision = decisionOf(request, fields(hook.input.tool_input), answer);
  if (decision === null) return false;
  const output = { hookSpecificOutput: { hookEventName: 'PermissionRequest', decision } };
  if (!answerHook(hook, output)) throw new Error(GONE);
  return true;
};

/** A denial never has `interrupt`. If it came late, that would abort what the person has allowed. */
function decisionOf({ body, type }: NativeRequest, input: Fields, answer: Answer): Fields | null {
  if (answer.by === 'effect' && answer.effect === 'deny') {
    return { behavior: 'deny', message: answer.text || 'The user has denied this request.' };
  }
  if (body.form === 'questions') {
    const answers = answer.by === 'form' ? formAnswers(body.questions, answer.answers) : null;
    return answers && { behavior: 'allow', updatedInput: { ...input, answers } };
  }
  // An allow cannot carry words.
  if (answer.by !== 'effect' || answer.text) return null;
  return type === 'plan'
    ? { behavior: 'allow', updatedInput: input, updatedPermissions: [ASK_AS_USUAL] }
    : { behavior: 'allow' };
}

function formAnswers(
  questions: FormQuestion[],
  given: Extract<Answer, { by: 'form' }>['answers'],
): Record<string, string> | null {
  if (given.length !== questions.length) return null;
  const answers = new Map<string, string>();
  for (const [at, { question, options, multiple }] of questions.entries()) {
    const { options: chosen = [], text } = given[at] ?? {};
    const labels = [...new Set(chosen)].map((number) => options[number - 1]?.label);
    const words = [...labels, ...(text ? [text] : [])];
    if (words.includes(undefined) || words.length === 0 || (words.length > 1 && !multiple)) {
      return null;
    }
    answers.set(question, words.join(', '));
  }
  return Object.fromEntries(answers);
}
