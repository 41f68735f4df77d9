import { classify, kindFaults, resolveKinds, SlowRuleError, wrapping } from '.';
import type { Context, Kind } from '.';
import type { Problem } from '../model/board';
import type { Settings } from '../model/settings';
import type { Screen, Verdict } from '../model/verdict';

/** The kinds that the settings give, less the rules that have proved too slow. */
export class KindSet {
  kinds: Kind[];
  readonly problems: Omit<Problem, 'host'>[];
  private inUse: Settings['kinds'];

  constructor(readonly settings: Settings['kinds']) {
    this.inUse = settings;
    this.kinds = resolveKinds(settings);
    this.problems = kindFaults(settings).map((message) => ({ code: 'settings-broken', message }));
  }

  find(id: string): Kind | undefined {
    return this.kinds.find((kind) => kind.id === id);
  }

  require(id: string): Kind {
    const kind = this.find(id);
    if (kind !== undefined) return kind;
    const known = this.kinds.map((other) => other.id).join(', ');
    throw new Error(`No kind "${id}" is switched on. These are: ${known}.`);
  }

  classify(kind: Kind, screen: Screen, context: Context): Verdict {
    try {
      return classify(this.current(kind), screen, context);
    } catch (error) {
      if (!(error instanceof SlowRuleError)) throw error;
      const owners = [kind.id, kind.wraps];
      if (!owners.some((id) => id && this.disableSlowRule(id, error.rule))) throw error;
      return this.classify(kind, screen, context);
    }
  }

  /** The kind as it is now, since a slow rule may have been switched off. */
  private current(kind: Kind): Kind {
    const found = this.find(kind.id);
    const wrapped = kind.wraps === undefined ? undefined : this.find(kind.wraps);
    return found?.mayWrap && wrapped ? wrapping(found, wrapped) : (found ?? kind);
  }

  private disableSlowRule(kindId: string, rule: string): boolean {
    const { rules = [], ...rest } = this.inUse[kindId] ?? {};
    const kept = rules.filter(({ id }) => id !== rule);
    if (kept.length === rules.length) return false;
    this.inUse = { ...this.inUse, [kindId]: { ...rest, rules: kept } };
    this.kinds = resolveKinds(this.inUse);
    this.problems.push({
      code: 'rule-too-slow',
      message: `Your rule "${rule}" for ${kindId} was too slow, and is off until you change it.`,
    });
    return true;
  }
}
