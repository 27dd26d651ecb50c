import { definePlugin } from '@berth/sdk';
import manifest from '../package.json' with { type: 'json' };
import { nomad } from './connector.js';

export { nomad };

export default definePlugin({
  name: manifest.name,
  version: manifest.version,
  sdk: '^0.1.0',
  connectors: [nomad],
});
