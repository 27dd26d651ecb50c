// Compares the store's raw SQL with the same work done through TypeORM. docs/contributing/server.md has the figures.
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { DataSource, EntitySchema, In, IsNull } from 'typeorm';
import { ApiToken } from '../../../apps/api/dist/store/entities/api-token.entity.js';
import type { Entry } from '../../../apps/api/dist/store/log.js';
import { openDatabase } from '../../../apps/api/dist/store/postgres/data-source.js';
import { Database } from '../../../apps/api/dist/store/postgres/database.js';
import { insertEntries } from '../../../apps/api/dist/store/repositories/log-entries.js';
import { findLiveTokens } from '../../../apps/api/dist/store/repositories/tokens.js';
import { cleanUp, defer } from './clean-up.js';
import { startPostgres } from './in-process.js';
import { cpuTime, inTurns, medianBy, repeat, timed } from './timing.js';

const [ROUNDS, CALLS] = [9, 200];
/** It is about as long as a placement's entry. */
const PAYLOAD = JSON.stringify({
  terms: Array.from({ length: 100 }, (_, at) => ({ name: 'memory', value: at / 7 })),
});

const LogEntry = new EntitySchema<Entry & { clusterId: string }>({
  name: 'log_entries',
  columns: {
    clusterId: { type: 'text', name: 'cluster_id', primary: true },
    sequence: { type: 'bigint', primary: true },
    id: { type: 'uuid' },
    decisionId: { type: 'uuid', name: 'decision_id', nullable: true },
    // As text, TypeORM passes these on as they are, which is its best case.
    at: { type: 'text' },
    payload: { type: 'text' },
    type: { type: 'text' },
    actor: { type: 'text' },
    hash: { type: 'text' },
  },
});

let sequence = 0;
const newEntries = (length: number) =>
  Array.from({ length }, (): Entry => ({
    id: randomUUID(),
    sequence: ++sequence,
    at: new Date().toISOString(),
    type: 'decision.made',
    actor: 'bench',
    payload: PAYLOAD,
    hash: '0'.repeat(64),
    decisionId: null,
  }));

type Call = () => Promise<unknown>;

async function compare(name: string, ...ways: [raw: Call, typeorm: Call]) {
  const round = (call: Call) => () =>
    timed(() =>
      cpuTime(async () => {
        for (let count = 0; count < CALLS; count++) await call();
      }),
    );
  const [raw, typeorm] = (await inTurns(ways.map(round), ROUNDS)).map((rounds) => {
    const wall = medianBy(rounds, ({ ms }) => ms / CALLS);
    const cpu = medianBy(rounds, ({ result }) => result.ms / CALLS);
    return `${wall.toFixed(2)} ms (${cpu.toFixed(2)} of Berth's CPU)`;
  });
  console.log(`${name}: raw ${raw}, TypeORM ${typeorm}`);
}

async function loadOnThread(name: string, module: string): Promise<void> {
  const code = `const began = performance.now();
    import(${JSON.stringify(import.meta.resolve(module))}).then(() => require('node:worker_threads').parentPort.postMessage(
      [performance.now() - began, process.memoryUsage().heapUsed / 1e6]))`;
  const runs = await repeat(() => once(new Worker(code, { eval: true }), 'message'), ROUNDS);
  const median = (figure: 0 | 1) => medianBy(runs, ([figures]) => figures[figure]).toFixed(0);
  console.log(
    `A new thread loads ${name} in ${median(0)} ms, and its heap is then ${median(1)} MB`,
  );
}

export async function benchStore(): Promise<void> {
  const { url } = await startPostgres();
  const berth = await openDatabase(url);
  const other = await new DataSource({ type: 'postgres', url, entities: [LogEntry] }).initialize();
  defer(() => Promise.all([berth.destroy(), other.destroy()]));
  const { sql } = new Database(berth);
  for (const size of [1, 32])
    await compare(
      `Appending a group of ${size} to the log`,
      () => insertEntries(sql, 'c', newEntries(size)),
      () =>
        other
          .getRepository(LogEntry)
          .insert(newEntries(size).map((entry) => ({ ...entry, clusterId: 'c' }))),
    );
  await sql(`INSERT INTO api_tokens (id, name, secret_hash, role, created_at, created_by)
      VALUES (gen_random_uuid(), 'bench', 'hash', 'PLACER', now(), 'bench')`);
  await compare(
    'Looking a token up',
    () => findLiveTokens(sql, ['hash']),
    () => sql.repository(ApiToken).findBy({ secretHash: In(['hash']), revokedAt: IsNull() }),
  );
  await cleanUp();
  await loadOnThread('the Postgres driver', 'pg');
  await loadOnThread('TypeORM', 'typeorm');
}
