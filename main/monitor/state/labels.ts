import type { Edit } from '../../model/edit';
import type { Facts } from '../../model/facts';

type LabelEdit = Extract<Edit, { type: 'label' }>;

const MAX_LABELS = 500;

/** The names that the person gave. One follows its conversation into the next process. */
export class Labels {
  private readonly byId: Map<string, string>;

  constructor(stored: Facts['labels'] = []) {
    this.byId = new Map(stored);
  }

  get stored(): Facts['labels'] {
    return [...this.byId].slice(-MAX_LABELS);
  }

  of(agent: string, conversation: string | null): string | null {
    return this.byId.get(conversation ?? agent) ?? this.byId.get(agent) ?? null;
  }

  /** Hands an agent's label on to its conversation, once that is known. */
  link(agent: string, conversation: string | null): void {
    const label = this.of(agent, conversation);
    if (label !== null && conversation !== null) this.byId.set(conversation, label);
  }

  apply({ agent, conversation, label }: Pick<LabelEdit, 'agent' | 'conversation' | 'label'>): void {
    for (const id of [agent, conversation ?? agent]) {
      this.byId.delete(id);
      if (label !== null) this.byId.set(id, label);
    }
  }
}
