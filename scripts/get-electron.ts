// Fetches Electron ahead of the tests, whose time limits leave no room for a download.
import { findElectron } from '../main/cli/electron-runtime';

await findElectron(console.error).catch((error: Error) => {
  console.error(error.message);
  process.exitCode = 1;
});
