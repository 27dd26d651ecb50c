import { definePlugin } from '@berth/sdk';
import manifest from '../package.json' with { type: 'json' };

export default definePlugin({ name: manifest.name, version: manifest.version, sdk: '^0.1.0' });
