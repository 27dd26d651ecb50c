import { definePlugin } from '@berth/sdk';
import manifest from '../package.json' with { type: 'json' };
import { cce } from './connector.js';

export { cce };

export default definePlugin({
  name: manifest.name,
  version: manifest.version,
  sdk: '^0.1.0',
  connectors: [cce],
});
