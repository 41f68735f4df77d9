// Arguments: a folder, the store, and the value to write.
import { storesIn } from './stores';

const [dir, name, value] = process.argv.slice(2);
await storesIn(dir)[name].write(value);
