// Fails over to a real standby twice: to a synchronous one under load, and to one that lags.
import pRetry from 'p-retry';
import type { Balancer } from './balancer.js';
import type { Verdict } from './checks.js';
import type { Postgres } from './postgres.js';
import { TOKEN } from './replica.js';
import type { Rig } from './rig.js';

const CLIENTS = 6;
const PLACEMENTS = 30;
const INVENTORY = { nodes: [{ id: 'n', cpuCores: 10_000, memoryMiB: 10_000_000 }] };

const PUT =
  'mutation ($id: ID!, $inventory: JSON!) { putInventory(clusterId: $id, inventory: $inventory) { id } }';
const PLACE = `mutation ($id: ID!, $key: String!) { place(input: {
  clusterId: $id, idempotencyKey: $key, workloads: [{ name: $key, cpuCores: 1, memoryMiB: 1 }] }) { id } }`;
const FINDINGS = 'query ($id: ID!) { findings(clusterId: $id) { code severity } }';
const LOSSES = `SELECT cluster_id AS "clusterId", (payload ->> 'keptThrough')::int AS "keptThrough",
  (payload -> 'seen' ->> 'sequence')::int AS seen FROM log_entries WHERE type = 'history.lost'`;

interface Loss {
  readonly clusterId: string;
  readonly keptThrough: number;
  readonly seen: number;
}

/** Gives whether the condition came to hold within 15 s. */
function comesTrue(condition: () => boolean | Promise<boolean>): Promise<boolean> {
  const attempt = async () => (await condition()) || Promise.reject(new Error('Not yet'));
  return pRetry(attempt, { retries: 150, minTimeout: 100, factor: 1 }).catch(() => false);
}

async function waitFor(server: Postgres, condition: string) {
  if (!(await comesTrue(async () => (await server.query(`SELECT WHERE ${condition}`)).length > 0)))
    throw new Error(`Postgres never came to ${condition}`);
}

/** Takes each problem with whether it occurred. */
const problemsAmong = (checks: Record<string, boolean>) =>
  Object.keys(checks).filter((problem) => checks[problem]);

export class Failovers {
  #keys = 0;

  constructor(
    private readonly rig: Rig,
    private readonly balancer: Balancer,
  ) {}

  async toSynchronousStandby(): Promise<Verdict> {
    const { rig } = this;
    await this.#push('synchronous');
    const standby = await rig.startStandby();
    await rig.postgres.set('synchronous_standby_names', '*');
    await waitFor(
      rig.postgres,
      "EXISTS (SELECT FROM pg_stat_replication WHERE sync_state = 'sync')",
    );

    const acknowledged: string[] = [];
    let wanted = Infinity;
    const clients = Promise.all(
      Array.from({ length: CLIENTS }, async () => {
        while (acknowledged.length < wanted) acknowledged.push(await this.#place('synchronous'));
      }),
    );
    await Promise.race([clients, comesTrue(() => acknowledged.length >= PLACEMENTS)]);
    await this.#crashAndTurnTo(standby);
    const before = acknowledged.length;
    const isUnready = await comesTrue(async () =>
      (await this.#get('/readyz')).every((reply) => /^503 .*standby/.test(reply)),
    );
    await this.#promote();
    wanted = before + PLACEMENTS;
    await clients;

    const stored = await this.#sequences('synchronous');
    const lost = acknowledged.filter((id) => !stored.has(id));
    return {
      claim: 'A synchronous failover loses nothing',
      counts: `${acknowledged.length - lost.length} of ${acknowledged.length} decisions kept, ${before} of them from before it`,
      problems: [
        ...lost.map((id) => `decision ${id} is lost`),
        ...problemsAmong({
          'a replica on the standby did not say so in /readyz': !isUnready,
          'a retry made a second decision': stored.size > acknowledged.length,
          'a loss was reported, here or under the earlier faults':
            (await this.#losses()).length > 0,
          'the history does not verify': !(await this.#verifies('synchronous')),
        }),
      ],
    };
  }

  async toLaggingStandby(): Promise<Verdict> {
    const { rig, balancer } = this;
    await this.#push('lagging');
    await this.#place('lagging');
    const standby = await rig.startStandby();
    await standby.set('primary_conninfo', '');
    await waitFor(standby, 'NOT EXISTS (SELECT FROM pg_stat_wal_receiver)');

    await this.#push('gone');
    await Promise.all(Array.from({ length: PLACEMENTS }, () => this.#place('lagging')));
    const acknowledged = await this.#sequences('lagging');
    await this.#crashAndTurnTo(standby);
    await this.#promote();

    const stored = await this.#sequences('lagging');
    const lost = [...acknowledged].filter(([id]) => !stored.has(id));
    // No request has come since the failover, so the replicas have to notice by themselves.
    const isReported = await comesTrue(async () => {
      const losses = await this.#losses();
      const covers = (sequence: number) =>
        losses.some(
          (loss) =>
            loss.clusterId === 'lagging' && loss.keptThrough < sequence && sequence <= loss.seen,
        );
      return (
        lost.every(([, sequence]) => covers(sequence)) &&
        losses.some(({ clusterId }) => clusterId === 'gone')
      );
    });
    const hasFinding = async () =>
      (await balancer.send<{ code: string; severity: string }[]>(FINDINGS, { id: 'lagging' })).some(
        ({ code, severity }) => code === 'HISTORY_LOST' && severity === 'CRITICAL',
      );
    const { paused } = await balancer.send<{ paused: boolean }>(
      '{ cluster(id: "lagging") { paused } }',
    );
    const wasFound = await hasFinding();
    const isMeasured = await comesTrue(async () =>
      (await this.#get('/metrics')).every((reply) =>
        reply.includes('berth_history_lost{cluster="lagging"} 1'),
      ),
    );
    await balancer.send('mutation { resumeAutomation(clusterId: "lagging") { id } }');
    await this.#place('lagging');

    return {
      claim: 'A failover to a lagging standby is reported',
      counts: `${lost.length} of ${acknowledged.size} decisions and a cluster lost`,
      problems: problemsAmong({
        'the standby did not lag': lost.length !== PLACEMENTS,
        'the log does not record all that was lost': !isReported,
        'automation was not paused': !paused,
        'there was no critical finding': !wasFound,
        'a replica lacks the metric': !isMeasured,
        'the finding outlasted the resume': await hasFinding(),
        'the history does not verify': !(await this.#verifies('lagging')),
      }),
    };
  }

  async #crashAndTurnTo(standby: Postgres) {
    await this.rig.postgres.crash();
    this.rig.postgres = standby;
  }

  async #promote() {
    await this.rig.postgres.query('SELECT pg_promote()');
  }

  #push(id: string) {
    return this.balancer.send(PUT, { id, inventory: INVENTORY });
  }

  async #place(id: string) {
    return (
      await this.balancer.send<{ id: string }>(PLACE, { id, key: `failover-${this.#keys++}` })
    ).id;
  }

  /** By id, where each of a cluster's decisions is in its log. */
  async #sequences(clusterId: string) {
    const rows = await this.rig.postgres.query<{ id: string; sequence: number }>(
      `SELECT id, sequence::int FROM decisions WHERE cluster_id = '${clusterId}'`,
    );
    return new Map(rows.map(({ id, sequence }) => [id, sequence]));
  }

  #losses() {
    return this.rig.postgres.query<Loss>(LOSSES);
  }

  async #verifies(id: string) {
    const query = 'query ($id: ID!) { verifyHistory(clusterId: $id) { intact } }';
    return (await this.balancer.send<{ intact: boolean }>(query, { id })).intact;
  }

  /** Each replica's status and body. */
  #get(path: string) {
    return Promise.all(
      this.rig.replicas.map(async ({ url }) => {
        const response = await fetch(url + path, { headers: { authorization: `Bearer ${TOKEN}` } });
        return `${response.status} ${await response.text()}`;
      }),
    );
  }
}
