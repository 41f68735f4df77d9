import { shellQuote } from '../hosts/shell';
import { startDemo } from '../api/demo';
import { readSettings } from '../store/settings-file';
import { hasDisplay } from './has-display';
import { runTrayApp } from './start';
import { watch } from './watch';

export async function demo({ json }: { json?: boolean }): Promise<void> {
  const running = await startDemo(process.env, readSettings(process.env));
  const env = { ...process.env, ...running.env };
  const heading = [
    'These agents are recordings, in a tmux server of their own. Ctrl-C ends the demo.',
    'A key in a pane plays it on. To reach them from another shell:',
    `  export ${Object.entries(running.env)
      .map(([name, value]) => `${name}=${shellQuote(value)}`)
      .join(' ')}`,
    '',
  ].join('\n');
  try {
    if (json || !hasDisplay(env)) return await watch({ json, heading }, env);
    console.error(heading);
    await runTrayApp(env);
  } finally {
    await running.stop();
  }
}
