import * as z from 'zod';
import { jsonIn } from '../run-tool';
import { outputOf, type View, type ViewContext } from './view';

const dumpSchema = z.tuple([z.string(), z.array(z.string())]);

/** A `:terminal` buffer, which Neovim keeps up to date also while it is hidden. */
export function neovimView({ host, program, env, pids }: ViewContext): View | null {
  const { NVIM: address } = env;
  if (!address) return null;
  const runsIt = `index([${pids.join()}], getbufvar(v:val, 'terminal_job_pid', 0)) >= 0`;
  const buffer = `filter(nvim_list_bufs(), "${runsIt}")[0]`;
  /** In the expression, `b` is the buffer's number. */
  const evaluate = (expression: string): Promise<string | null> =>
    outputOf(host, [
      ...[program, '--clean', '--headless', '--server', address],
      ...['--remote-expr', `{b -> ${expression}}(${buffer})`],
    ]);
  return {
    async dump(rows) {
      const lines = `getbufline(b, max([1, nvim_buf_line_count(b) - ${rows - 1}]), '$')`;
      const output = await evaluate(`json_encode([getbufvar(b, 'term_title'), ${lines}])`);
      const dump = jsonIn(output ?? '', dumpSchema);
      // Until the program sets a title, the buffer's name stands in for it.
      return dump && { title: dump[0].replace(/^term:\/\/.*/, ''), text: dump[1].join('\n') };
    },
    async select() {
      // A new tab page replaces no buffer, and leaves the person's windows as they are.
      const show = `empty(win_findbuf(b)) ? execute('tab sbuffer ' . b) : win_gotoid(win_findbuf(b)[0])`;
      if ((await evaluate(show)) === null) throw new Error('Neovim did not show its buffer.');
    },
  };
}
