// Fetches Electron ahead of the tests, whose time limits leave no room for a download, and prints
// its path.
import { findElectron } from '../main/cli/electron-runtime';

await findElectron(console.error).then(console.log, (error: Error) => {
  console.error(error.message);
  process.exitCode = 1;
});
