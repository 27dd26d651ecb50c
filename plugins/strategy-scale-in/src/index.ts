import { definePlugin } from '@berth/sdk';
import manifest from '../package.json' with { type: 'json' };
import { newestCreateIndex, oldestCreateIndex } from './by-age.js';
import { empty, emptyIgnoreSystem } from './empty.js';
import { leastBusy } from './least-busy.js';

export { empty, emptyIgnoreSystem, leastBusy, newestCreateIndex, oldestCreateIndex };

export default definePlugin({
  name: manifest.name,
  version: manifest.version,
  sdk: '^0.1.0',
  strategies: [leastBusy, empty, emptyIgnoreSystem, newestCreateIndex, oldestCreateIndex],
});
