import pg from 'pg';
import { startLocalPostgres } from '../dist/index.js';

const postgres = await startLocalPostgres({ dataDir: process.argv[2], durable: false });
const keepAlive = setInterval(() => undefined, 1000);

async function drain() {
  const client = new pg.Client(postgres.url);
  await client.connect();
  const { rows } = await client.query("SELECT 'drained' AS state, pg_sleep(0.2)");
  await client.end();
  await postgres.stop();
  console.log(rows[0].state);
  clearInterval(keepAlive);
}

process.once('SIGINT', () => void drain());
console.log(postgres.url);
