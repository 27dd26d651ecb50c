// Gathers one plain record of a run, for the checks.
import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import { NODE_MEMORY_MIB, POLL_SECONDS } from './backends.js';
import type { Balancer } from './balancer.js';
import { ANSWER, type Load } from './load.js';
import type { Observer } from './observer.js';
import type { Answer, RunRecord, StoredDecision } from './record.js';
import type { Rig } from './rig.js';
import type { Storm } from './storm.js';

/** Three attempts at a move, each followed by 40 s of waiting for it to arrive. */
const SETTLE_MS = 150_000;
const READ_TIMEOUT_MS = 120_000;
const READS_AT_ONCE = 5;

export async function waitForActions({ postgres }: Rig) {
  const deadline = Date.now() + SETTLE_MS;
  const unfinished = "SELECT FROM actions WHERE status IN ('QUEUED', 'RUNNING') OR follow_up";
  while (Date.now() < deadline && (await postgres.query(unfinished)).length > 0) await sleep(200);
}

/** By id, each acknowledged decision as it is stored, and its replay. */
export async function readBack({ decisions }: Load, balancer: Balancer) {
  const ids = [...new Set(decisions.map(({ answer }) => answer.id))];
  const ask = <Value>(field: string, id: string) =>
    balancer.send<Value>(`query ($id: ID!) { ${field} }`, { id }, READ_TIMEOUT_MS);
  const entries = await pLimit(READS_AT_ONCE).map(ids, async (id) => {
    const answer = await ask<Answer | null>(`decision(id: $id) { ${ANSWER} }`, id);
    const replay =
      answer &&
      (await ask<StoredDecision['replay']>('replay(decisionId: $id) { status identical }', id));
    return [id, { answer, replay }] as const;
  });
  return Object.fromEntries(entries);
}

function volumesIn({ busy, movable }: Rig['backends']): RunRecord['volumes'] {
  return movable.map(({ vmid, disks = [] }) => {
    const strays = busy.cluster.storages.flatMap(({ id, strayVolumes = [] }) =>
      strayVolumes.filter((volume) => volume.vmid === vmid).map(() => id),
    );
    return { vmid, storages: [...disks.map(({ storage }) => storage), ...strays] };
  });
}

interface Run {
  readonly rig: Rig;
  readonly load: Load;
  readonly observer: Observer;
  readonly storm: Storm;
  readonly balancer: Balancer;
  readonly stored: RunRecord['stored'];
}

export async function gather({
  rig,
  load,
  observer,
  storm,
  balancer,
  stored,
}: Run): Promise<RunRecord> {
  const { postgres, backends, replicas } = rig;
  const { decisions, holds, executedIds, refusals, heads } = load;
  const { guests, moves, snapshotTimes, rounds, quietPolls, startedAt, endedAt } = observer;
  const chain = await balancer.send<RunRecord['chain']>(
    `query ($heads: [LogHeadInput!]) { verifyHistory(heads: $heads) {
      intact logs { clusterId entries problems { message } } } }`,
    { heads: heads.filter(({ sequence }) => sequence > 0).slice(-1000) },
    READ_TIMEOUT_MS,
  );
  return {
    decisions,
    stored,
    keys: await postgres.query(
      'SELECT id, idempotency_key AS key FROM decisions WHERE idempotency_key IS NOT NULL',
    ),
    holds,
    reservations: await postgres.query(
      'SELECT id, status, workload_id AS "workloadId" FROM reservations',
    ),
    nodeMemoryMiB: NODE_MEMORY_MIB,
    guests,
    moves,
    diskMoves: observer.diskMoves,
    volumes: volumesIn(backends),
    rolling: { reboots: backends.rolling.reboots, migrations: backends.rolling.migrations },
    scaleCalls: backends.cloud.scaleCalls,
    executedIds,
    actions: await postgres.query(
      'SELECT id, decision_id AS "decisionId", kind, status, details, history FROM actions',
    ),
    chain,
    period: { startedAt, endedAt },
    polling: { snapshotTimes, quietPolls, pollSeconds: POLL_SECONDS },
    rounds,
    longestNeglectSeconds: observer.longestNeglectSeconds,
    faults: storm.tally,
    mishaps: [...refusals, ...replicas.flatMap(({ mishaps }) => mishaps)],
    retries: balancer.retries,
    lapsedLeases: observer.lapsedLeases.size,
  };
}
