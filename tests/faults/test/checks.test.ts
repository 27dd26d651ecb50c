import { expect, test } from 'vitest';
import { judge } from '../src/checks.js';

/** Guest 100 leaves node a, and a hold fills the room that it left. */
function soundRecord() {
  const placed = { id: 'd1', kind: 'PLACE', outcome: 'DECIDED', placements: [{ nodeId: 'a' }] };
  const refused = { id: 'd2', kind: 'PLACE', outcome: 'NO_FIT', placements: [] };
  const storedAs = (answer) => ({ answer: structuredClone(answer), replay: { identical: true } });
  const done = { decisionId: 'd3', status: 'SUCCEEDED' };
  return {
    decisions: [
      { key: 'k1', answer: placed },
      { key: 'k1', answer: placed },
      { key: 'k2', answer: refused },
    ],
    stored: { d1: storedAs(placed), d2: storedAs(refused) },
    keys: [
      { key: 'k1', id: 'd1' },
      { key: 'k2', id: 'd2' },
    ],
    holds: [
      { id: 'r1', nodeId: 'a', memoryMiB: 8, from: 20, until: 30, workloadId: '7' },
      { id: 'r2', nodeId: 'a', memoryMiB: 8, from: 30, until: 40, workloadId: null },
    ],
    reservations: [
      { id: 'r1', status: 'RELEASED', workloadId: '7' },
      { id: 'r2', status: 'RELEASED', workloadId: null },
    ],
    nodeMemoryMiB: 8,
    guests: [{ vmid: 100, node: 'a', memoryMiB: 1 }],
    moves: [{ vmid: 100, from: 'a', to: 'b', at: 10 }],
    diskMoves: [{ vmid: 100, from: 'x', to: 'y' }],
    volumes: [{ vmid: 100, storages: ['y'] }],
    rolling: { reboots: [{ node: 'a', vmids: [], othersDown: [] }], migrations: [] },
    scaleCalls: [{ pool: 'p', added: 2 }],
    executedIds: ['d3'],
    actions: [
      {
        id: 'm',
        ...done,
        kind: 'MIGRATION',
        details: { workloadId: '100', fromNodeId: 'a', toNodeId: 'b' },
      },
      { id: 'o', ...done, kind: 'NODE_ORDER', details: { poolId: 'p', count: 2 } },
      { id: 'unused', decisionId: 'd4', kind: 'MIGRATION', status: 'PLANNED' },
      {
        id: 'k',
        ...done,
        kind: 'DISK_MOVE',
        details: { workloadId: '100', fromStorageId: 'x', toStorageId: 'y' },
      },
      { id: 's', ...done, kind: 'NODE_SERVICE', details: { nodeId: 'a' } },
    ],
    chain: { intact: true, logs: [{ clusterId: 'c', entries: 9, problems: [] }] },
    period: { startedAt: 0, endedAt: 60_000 },
    rounds: { begun: [20_000, 40_000], finished: [20_000, 40_000] },
    longestNeglectSeconds: 17,
    polling: {
      snapshotTimes: { quiet: [1000, 25_000, 50_000] },
      quietPolls: 60,
      pollSeconds: 1,
    },
    faults: [{ name: 'kill', strikes: 1, hits: 2 }],
    mishaps: [],
    retries: 1,
    lapsedLeases: 0,
  };
}

const problemsIn = (record) => judge(record).flatMap(({ problems }) => problems);

test('a sound run passes', () => {
  expect(problemsIn(soundRecord())).toEqual([]);
});

test.each([
  ['decision d2 is lost', (run) => (run.stored.d2 = { answer: null, replay: null })],
  ['with another answer', (run) => (run.stored.d1.answer.placements[0].nodeId = 'b')],
  ['d2 replays as', (run) => (run.stored.d2.replay.identical = false)],
  ['d2 replays as', (run) => (run.stored.d2.replay.identical = null)],
  ['r1 has lost its', (run) => (run.reservations[0].workloadId = null)],
  ['r2 has lost its', (run) => (run.reservations[1].status = 'HELD')],
  ['k1 has 2 decisions', (run) => run.keys.push({ key: 'k1', id: 'd9' })],
  ['k1 has 2 decisions', (run) => (run.decisions[2].key = 'k1')],
  ['a had 16 of 8 MiB', (run) => (run.holds[1].from = 29)],
  ['a had 9 of 8 MiB', (run) => (run.moves[0].at = 21)],
  ['b had 9 of 8 MiB', (run) => Object.assign(run.holds[0], { nodeId: 'b', from: 5 })],
  ['never filled up', (run) => run.decisions.pop()],
  ['from a to b: 2 at the backend, 1 by', (run) => run.moves.push({ ...run.moves[0], at: 50 })],
  ['from a to b: 1 at the backend, 0 by', (run) => (run.actions[0].status = 'FAILED')],
  ['in p: 4 at the backend, 2 by', (run) => run.scaleCalls.push({ pool: 'p', added: 2 })],
  ['in p: 3 at the backend, 2 by', (run) => run.scaleCalls.push({ pool: 'p', added: -1 })],
  ['from x to y: 2 at the backend, 1 by', (run) => run.diskMoves.push(run.diskMoves[0])],
  ['has 2 volumes', (run) => run.volumes[0].storages.push('x')],
  ['has 0 volumes', (run) => run.volumes[0].storages.pop()],
  ['is on x, and last moved to y', (run) => (run.volumes[0].storages = ['x'])],
  ['no disk moved', (run) => (run.diskMoves = [])],
  [
    'service of a: 2 at the backend, 1 by',
    ({ rolling }) => rolling.reboots.push(rolling.reboots[0]),
  ],
  ['a went down with guest 7', (run) => run.rolling.reboots[0].vmids.push(7)],
  ['a went down while b was', (run) => run.rolling.reboots[0].othersDown.push('b')],
  ['no node was serviced', (run) => (run.rolling.reboots = [])],
  ['reached a backend', (run) => (run.scaleCalls = [])],
  ['unused is still RUNNING', (run) => (run.actions[2].status = 'RUNNING')],
  ['unused is still PLANNED', (run) => run.executedIds.push('d4')],
  ['not intact', (run) => (run.chain.intact = false)],
  ['quiet went 49 s', (run) => run.polling.snapshotTimes.quiet.splice(1, 1)],
  ['quiet went 35 s', (run) => run.polling.snapshotTimes.quiet.pop()],
  ['never had a snapshot', (run) => (run.polling.snapshotTimes = {})],
  ['polled 120 times for 60 due', (run) => (run.polling.quietPolls = 120)],
  ['no poll of quiet was counted', (run) => (run.polling.quietPolls = 0)],
  ['the schedule waited 40.0 s', (run) => run.rounds.begun.pop()],
  ['no round has finished', (run) => run.rounds.finished.pop()],
  ['an action waited 31.0 s', (run) => (run.longestNeglectSeconds = 31)],
  ['no running action was seen', (run) => (run.longestNeglectSeconds = 0)],
  ['"kill" hit no work', (run) => (run.faults[0].hits = 0)],
  ['ended by itself', (run) => run.mishaps.push('replica-a ended by itself (1)')],
])('a doctored run fails with: %s', (problem, doctor) => {
  const record = soundRecord();
  doctor(record);
  expect(problemsIn(record)).toContainEqual(expect.stringContaining(problem));
});
