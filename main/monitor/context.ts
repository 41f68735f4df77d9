import type { AgentContext } from '../model/actions';
import type { Settings } from '../model/settings';
import type { Row } from './board';

/** What a row says about an agent beyond its state. It answers at once, from what it has. */
export class RowContext {
  constructor(private readonly settings: () => Settings) {}

  of(row: Row): AgentContext {
    void [row, this.settings];
    return {};
  }
}
