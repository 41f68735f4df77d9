import type { Agent, Question } from '../../main/model/board';
import type { View } from '../../main/model/ipc';

/** A page that takes the list's place. */
export type Place =
  | { page: 'details'; id: string; labelling?: true }
  | { page: 'message'; id: string }
  | { page: 'request'; agent: Agent; question: Question }
  | { page: 'new' }
  | { page: 'launch'; launch: string }
  | { page: 'timeline' };

export interface PageProps {
  view: View;
  /** Null goes back to the list. */
  go: (place: Place | null) => void;
}
