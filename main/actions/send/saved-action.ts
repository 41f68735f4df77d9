// Fills in the placeholders of a saved action, such as `{branch}`.
import {
  mergeRequestName,
  PLACEHOLDERS,
  type FilledAction,
  type Placeholder,
} from '../../model/actions';
import type { MergeRequest } from '../../model/merge-request';
import type { SavedAction } from '../../model/action-settings';

export interface PlaceholderValues {
  branch: string | null;
  defaultBranch: string | null;
  mergeRequest: MergeRequest | null;
}

const PLACEHOLDER = new RegExp(`\\{(${Object.keys(PLACEHOLDERS).join('|')})\\}`, 'g');
const NO_REQUEST = 'No pull or merge request is known for its branch.';
const MISSING: Record<Placeholder, string> = {
  branch: 'It is not on a branch.',
  base: 'Its repository has no default branch.',
  mr: NO_REQUEST,
  mr_url: NO_REQUEST,
};

/** Other words in braces stay as they are. */
export function fillAction({ name, text }: SavedAction, known: PlaceholderValues): FilledAction {
  const { branch, defaultBranch, mergeRequest } = known;
  const values: Record<Placeholder, string | null | undefined> = {
    branch,
    base: mergeRequest?.base ?? defaultBranch,
    mr: mergeRequest && mergeRequestName(mergeRequest),
    mr_url: mergeRequest?.url,
  };
  const used = [...text.matchAll(PLACEHOLDER)].map(([, key]) => key as Placeholder);
  const missing = used.find((key) => !values[key]);
  if (missing !== undefined) return { name, text: null, unavailable: MISSING[missing] };
  const filled = text.replace(PLACEHOLDER, (_, key: Placeholder) => values[key] ?? '');
  return { name, text: filled, unavailable: null };
}
