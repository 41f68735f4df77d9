// Taking the person to an agent.
import * as z from 'zod';
import { agent, operation, text } from '../operation';

/** The tmux client in which a key was pressed. That client is switched, and no window is raised. */
const client = { client: text.optional() };
const ON_DESKTOP = { runsIn: 'same-desktop' } as const;

export const JUMP_OPERATIONS = {
  jump: operation()(agent.extend(client), ON_DESKTOP),
  /** Like `jump`, but to any pane, named by its key. */
  showPane: operation()(z.strictObject({ pane: text }), ON_DESKTOP),
  walkNext: operation()(z.strictObject(client), ON_DESKTOP),
  walkBack: operation()(z.strictObject(client), ON_DESKTOP),
  /** Shows a message in a tmux client's status line. */
  tellClient: operation()(z.strictObject({ client: text, message: text })),
};
