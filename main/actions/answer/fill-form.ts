// Answers the questions of a form by keys, one page after the other, and submits it.
import type { FormControls } from '../../agents/controls';
import { isField } from '../../agents/controls/choose-option';
import type { FormAnswer } from '../../model/answer';
import { takesText } from '../../model/options';
import type { FormQuestion } from '../../model/request';
import { messageOf } from '../../model/wording';
import { squeezed, type DialogKeys } from './dialog-keys';

const MAX_OPTIONS = 30;

/** `questions` are those that `answers` is for. Null stands for the one on the screen. */
export async function fillForm(
  keys: DialogKeys,
  controls: FormControls,
  answers: FormAnswer[],
  questions: FormQuestion[] | null,
): Promise<void> {
  const isReview = (): boolean => controls.review?.shows.test(keys.text) ?? false;
  const shows = (page: number): boolean => !isReview() && isPageOf(keys, questions?.[page]);
  let done = 0;
  try {
    if (questions === null && isReview()) throw new Error('Its questions are not in view.');
    for (let back = questions?.length ?? 0; !shows(0); back--) {
      if (back === 0 || keys.isTyping) throw new Error('Its first question is not in view.');
      await keys.send({ keys: ['Left'] });
    }
    for (const [page, answer] of answers.entries()) {
      if (page > 0) await keys.waitUntil(() => shows(page));
      await answerPage(keys, controls, answer, questions?.[page]);
      done++;
    }
    if (controls.review && isReview()) await keys.send({ keys: [controls.review.key] });
  } catch (cause) {
    const progress = keys.hasTyped
      ? `It stopped after ${done} of ${answers.length} answers. Look at the pane.`
      : 'Nothing was sent.';
    throw new Error(`${messageOf(cause)} ${progress}`, { cause });
  }
}

/** Agents draw Markdown, and may add a remark of their own after the question. */
function isPageOf(keys: DialogKeys, question: FormQuestion | undefined): boolean {
  if (keys.look.verdict.dialog !== 'question') return false;
  return question === undefined || words(keys.text).includes(words(question.question));
}

function words(text: string): string {
  return squeezed(text).replace(/[*_`]/g, '');
}

async function answerPage(
  keys: DialogKeys,
  controls: FormControls,
  { options, text }: FormAnswer,
  question: FormQuestion | undefined,
): Promise<void> {
  const asked = keys.question();
  const { rows } = keys.list;
  const hasBoxes = rows.some(({ isTicked }) => isTicked !== null);
  /** The key that ends a page. Two pages can ask the same, so any other screen counts. */
  const leave = (key: string): Promise<void> =>
    keys.send({ keys: [key] }, () => keys.question() !== asked || !keys.isTyping);
  const reveal = async (number: number): ReturnType<DialogKeys['reveal']> => {
    const row = await keys.reveal(number);
    const wanted = question?.options[number - 1]?.label;
    if (wanted !== undefined && !words(wanted).startsWith(words(row.label).replace(/…$/, ''))) {
      throw new Error(`Option ${number} is not the one that was chosen.`);
    }
    return row;
  };

  if (!hasBoxes && text === undefined) {
    const [number = 0] = options;
    if (isField((await reveal(number)).label)) {
      throw new Error('That option needs a text.');
    }
    return leave(await keys.digitOf(number));
  }
  // The text field is the last row. The boxes are set on the way to it.
  let field = 1;
  for (; rows.length > 0 && field < MAX_OPTIONS; field++) {
    const { label, isTicked } = await reveal(field);
    const isOwn = field > (question?.options.length ?? 0);
    if (isOwn && takesText(label)) break;
    if (!hasBoxes || (isOwn && label === controls.selectAll && !options.includes(field))) continue;
    if (isTicked === options.includes(field)) continue;
    await keys.press(await keys.digitOf(field), () => keys.row(field)?.isTicked === !isTicked);
  }
  if (options.some((number) => number >= field)) throw new Error('That option needs a text.');
  if (text !== undefined) {
    if (rows.length > 0) await keys.openField(field);
    await keys.fillField(text);
    if (!hasBoxes) return leave('Enter');
    if (controls.afterBoxes === 'tab') await keys.press('Enter');
  }
  if (keys.row(field)?.isTicked !== (text !== undefined)) {
    throw new Error('The box of the typed answer is not as it should be.');
  }
  if (controls.afterBoxes === 'tab') return leave('Tab');
  await keys.moveTowards(Infinity, () => keys.list.cursor === 'button');
  return leave('Enter');
}
