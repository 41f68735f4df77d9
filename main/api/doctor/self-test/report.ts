// The self-test's report, which is made to be pasted in public. Pure.
import { finding } from '../../../model/doctor';
import {
  SELF_TEST_VERSION,
  STEP_IDS,
  STEP_TITLES,
  type SelfTestReport,
  type Step,
} from '../../../model/self-test';

/** A word that is a path, a URL or an address. Brackets, quotes and stops around it are kept. */
const LOCATION = /[^\s"'(]*[/\\@](?:\S*[^\s"').,:;])?/g;

/** `names` are the person's own words and paths, which an error from another program may quote. */
export function withoutPrivateText(text: string, names: string[]): string {
  const longestFirst = names.filter((name) => name.length > 1).sort((a, b) => b.length - a.length);
  const escaped = longestFirst.map((name) => name.replace(/\W/g, '\\$&'));
  const named = escaped.reduce(
    (rest, name) => rest.replace(new RegExp(`(?<![a-z\\d])${name}(?![a-z\\d])`, 'g'), '/'),
    text,
  );
  return named.replace(LOCATION, '[removed]');
}

/** A step that never ran is named too. */
export function reportOf(system: string, done: Step[], names: string[]): SelfTestReport {
  const lastFailure = done.findLast(({ status }) => status === 'failed');
  const notRun = finding.skipped(`It needs the step "${STEP_TITLES[lastFailure?.id ?? 'app']}".`);
  const steps = STEP_IDS.map((id): Step => {
    const step = done.findLast((one) => one.id === id) ?? { id, ...notRun };
    const message = withoutPrivateText(step.message, names);
    return step.fix === null
      ? { ...step, message }
      : { ...step, message, fix: withoutPrivateText(step.fix, names) };
  });
  return { version: SELF_TEST_VERSION, ok: lastFailure === undefined, system, steps };
}
