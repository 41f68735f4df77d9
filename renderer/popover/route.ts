import type { Agent, Question } from '../../main/model/board';
import type { Draft } from '../../main/model/drafts';
import type { View } from '../../main/model/ipc';
import type { Handled } from './use-held-layout';

/** A page that is shown instead of the list. */
export type Route =
  | { page: 'details'; id: string; labelling?: true }
  /** `draft` names the draft to open, since its agent may have left the list. */
  | { page: 'message'; id: string; draft?: Draft }
  | { page: 'request'; agent: Agent; question: Question }
  | { page: 'changes'; id: string }
  | { page: 'finish'; agent: Agent }
  | { page: 'resume-all' }
  | { page: 'keys' }
  | { page: 'new' }
  | { page: 'launch'; launch: string }
  | { page: 'timeline' };

export interface PageProps {
  view: View;
  /** Null goes back to the list. After `answered`, the next need opens there. */
  go: (place: Route | null, answered?: Handled) => void;
}
