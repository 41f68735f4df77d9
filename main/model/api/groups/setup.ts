// Rules, hooks, hosts and the doctor.
import * as z from 'zod';
import { HOOK_ACTIONS, type HookChange, type HookStatus } from '../../conversations';
import type { DoctorReport } from '../../doctor';
import type { Explained, PaneTrial } from '../../explanation';
import { serverSchema, topicSchema, type Pairing } from '../../phone';
import { hostNameSchema, kindIdSchema, kindSettingsSchema } from '../../settings';
import { FILES_ONLY, IN_CALLER, nothing, operation, READS, target, text } from '../operation';

const hookChange = z.strictObject({ kind: text, action: z.enum(HOOK_ACTIONS) });
const SETUP = { ...IN_CALLER, ...FILES_ONLY };

export const RULE_OPERATIONS = {
  /** With `kind`, any pane can be read, also one in which no agent was found. */
  explainAgent: operation<Explained>()(target.extend({ kind: text.optional() }), READS),
  explainScreen: operation<Explained>()(z.strictObject({ kind: text, text, title: text }), {
    ...IN_CALLER,
    ...FILES_ONLY,
  }),
  /** Classifies the open panes with the unsaved rules of a kind that is being edited. */
  tryKind: operation<PaneTrial[]>()(
    z.strictObject({ id: kindIdSchema, draft: kindSettingsSchema }),
    READS,
  ),
  /** Sets which kind runs in a pane. A null `kind` goes back to automatic detection. */
  pinPane: operation()(z.strictObject({ pane: z.string().max(5000), kind: text.nullable() })),
};

export const SETUP_OPERATIONS = {
  getHooks: operation<HookStatus[]>()(nothing, SETUP),
  previewHooks: operation<HookChange>()(hookChange, SETUP),
  /** Takes the `basis` of the preview that the user agreed to. Returns the path of the backup. */
  changeHooks: operation<{ backup: string | null }>()(hookChange.extend({ basis: text }), SETUP),
  /** The hosts that `~/.ssh/config` names. */
  knownHosts: operation<string[]>()(nothing, SETUP),
  /** Describes the host in a sentence. Fails if the host cannot be watched. */
  testHost: operation<string>()(z.strictObject({ host: hostNameSchema }), SETUP),
  /** Saves the server and the topic. Without a topic, it makes a random one for a new server. */
  pairPhone: operation<Pairing>()(
    z.strictObject({ server: serverSchema, topic: topicSchema.optional() }),
    SETUP,
  ),
  unpairPhone: operation()(nothing, SETUP),
  testPhone: operation()(nothing, SETUP),
  runDoctor: operation<DoctorReport>()(z.strictObject({ notify: z.boolean() }).optional(), SETUP),
};
