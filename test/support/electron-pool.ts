// Runs test files on Electron's own Node.js, as the app does. Unlike Node 20, it has node:sqlite.
import { execa } from 'execa';
import { ForksPoolWorker, type PoolOptions } from 'vitest/node';

const NAME = 'electron-node';

class ElectronWorker extends ForksPoolWorker {
  override readonly name = NAME;

  constructor(options: PoolOptions) {
    super({ ...options, env: { ...options.env, ELECTRON_RUN_AS_NODE: '1' } });
  }

  override async start() {
    const node = process.execPath;
    // Not imported, since Vite wants a file extension on every import that its config reaches.
    const { stdout: electron } = await execa(node, ['--import=tsx', 'scripts/get-electron.ts']);
    // Vitest has no option for the program. It forks `process.execPath` before its first await.
    process.execPath = electron;
    const started = super.start();
    process.execPath = node;
    await started;
  }
}

export const electronPool = {
  name: NAME,
  createPoolWorker: (options: PoolOptions) => new ElectronWorker(options),
};
