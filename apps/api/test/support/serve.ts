// A built server in a process of its own, for tests that kill it.
import { loadSetup } from '@berth/host';
import { startServer } from '../../dist/index.js';

const [databaseUrl, adminToken, configPath] = process.argv.slice(2);
const setup = await loadSetup({ configPath });
const { url } = await startServer({ setup, databaseUrl, adminToken, host: '127.0.0.1', port: 0 });
process.send(url);
