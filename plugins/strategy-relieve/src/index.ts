import { definePlugin } from '@berth/sdk';
import manifest from '../package.json' with { type: 'json' };
import { relieve } from './relieve.js';

export { relieve };

export default definePlugin({
  name: manifest.name,
  version: manifest.version,
  sdk: '^0.1.0',
  strategies: [relieve],
});
