import { definePlugin } from '@berth/sdk';
import manifest from '../package.json' with { type: 'json' };
import { clusterApi } from './connector.js';

export { clusterApi };

export default definePlugin({
  name: manifest.name,
  version: manifest.version,
  sdk: '^0.1.0',
  connectors: [clusterApi],
});
