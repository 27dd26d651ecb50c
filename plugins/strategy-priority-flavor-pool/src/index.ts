import { definePlugin } from '@berth/sdk';
import manifest from '../package.json' with { type: 'json' };
import { priorityFlavorPool } from './priority-flavor-pool.js';

export { priorityFlavorPool };

export default definePlugin({
  name: manifest.name,
  version: manifest.version,
  sdk: '^0.1.0',
  strategies: [priorityFlavorPool],
});
