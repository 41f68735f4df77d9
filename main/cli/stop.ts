import { acting, confirm, describe, type ActingOptions } from './acting';

const WORDS = { stop: ['Stop', 'Stopped'], restart: ['Restart', 'Restarted'] } as const;

export function stop(
  verb: keyof typeof WORDS,
  target: string,
  options: ActingOptions,
): Promise<void> {
  return acting(options, async ({ actions, find }) => {
    const agent = find(target);
    const [asked, done] = WORDS[verb];
    await confirm(`${asked} ${describe(agent)}, which is ${agent.state}?`, options);
    await actions[verb](agent.id);
    console.log(`${done} ${describe(agent)}.`);
  });
}
