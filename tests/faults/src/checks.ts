// Each check takes the record of a run, and returns what it counted and what it found wrong.
import { isDeepStrictEqual } from 'node:util';
import { ENDED, type RunRecord } from './record.js';

interface Findings {
  readonly counts: string;
  readonly problems: readonly string[];
}

export interface Verdict extends Findings {
  readonly claim: string;
}

const MAX_GAP_SECONDS = 30;

function sumBy<Item>(
  items: readonly Item[],
  keyOf: (item: Item) => string,
  amountOf: (item: Item) => number = () => 1,
) {
  const sums = new Map<string, number>();
  for (const item of items) sums.set(keyOf(item), (sums.get(keyOf(item)) ?? 0) + amountOf(item));
  return sums;
}

function acknowledged({ decisions, stored, holds, reservations }: RunRecord): Findings {
  const problems = [];
  for (const { answer } of decisions) {
    const found = stored[answer.id];
    if (!found?.answer) problems.push(`decision ${answer.id} is lost`);
    else if (!isDeepStrictEqual(found.answer, answer))
      problems.push(`decision ${answer.id} is stored with another answer`);
    else if (found.replay?.identical !== true)
      problems.push(`decision ${answer.id} replays as ${JSON.stringify(found.replay)}`);
  }
  const byId = new Map(reservations.map((row) => [row.id, row]));
  for (const { id, workloadId } of holds) {
    const row = byId.get(id);
    if (row?.status !== 'RELEASED' || row.workloadId !== workloadId)
      problems.push(`reservation ${id} has lost its confirmation or release`);
  }
  const confirmed = holds.filter(({ workloadId }) => workloadId !== null).length;
  return {
    counts: `${Object.keys(stored).length} decisions, ${confirmed} confirmations, ${holds.length} releases`,
    problems,
  };
}

function onePerKey({ decisions, keys, retries }: RunRecord): Findings {
  const idsByKey = new Map<string, Set<string>>();
  for (const { key, id } of [...keys, ...decisions.map(({ key, answer }) => ({ key, ...answer }))])
    idsByKey.set(key, (idsByKey.get(key) ?? new Set<string>()).add(id));
  return {
    counts: `${idsByKey.size} keys, ${decisions.length} answers, ${retries} retries`,
    problems: [...idsByKey]
      .filter(([, ids]) => ids.size > 1)
      .map(([key, ids]) => `${key} has ${ids.size} decisions`),
  };
}

/** A hold counts only while it was certainly in force, and a guest where the backend was taking it. */
function memoryChanges({ holds, guests, moves }: RunRecord) {
  const sizes = new Map(guests.map(({ vmid, memoryMiB }) => [vmid, memoryMiB]));
  return [
    ...guests.map(({ node, memoryMiB }) => ({ at: 0, node, by: memoryMiB })),
    ...moves.flatMap(({ vmid, from, to, at }) => [
      { at, node: from, by: -sizes.get(vmid)! },
      { at, node: to, by: sizes.get(vmid)! },
    ]),
    ...holds.flatMap(({ nodeId: node, memoryMiB, from, until = Infinity }) => [
      { at: from, node, by: memoryMiB },
      { at: until, node, by: -memoryMiB },
    ]),
  ].sort((a, b) => a.at - b.at || a.by - b.by);
}

function notOverbooked(record: RunRecord): Findings {
  const { nodeMemoryMiB, decisions } = record;
  const used = new Map<string, number>();
  const problems = [];
  let [peak, timesFull] = [0, 0];
  for (const { at, node, by } of memoryChanges(record)) {
    const now = (used.get(node) ?? 0) + by;
    used.set(node, now);
    peak = Math.max(peak, now);
    if (by > 0 && now === nodeMemoryMiB) timesFull++;
    if (by > 0 && now > nodeMemoryMiB)
      problems.push(`${node} had ${now} of ${nodeMemoryMiB} MiB at ${new Date(at).toISOString()}`);
  }
  const refused = decisions.filter(
    ({ answer }) => answer.kind === 'PLACE' && answer.outcome === 'NO_FIT',
  ).length;
  if (refused === 0) problems.push('the cluster never filled up, so this shows nothing');
  const percent = Math.round((100 * peak) / nodeMemoryMiB);
  return {
    counts: `peak ${percent}% of a node, exactly full ${timesFull} times, ${refused} NO_FIT`,
    problems,
  };
}

/** The backends fail no move and no order that they take, so each effect is one action's success. */
function tookEffectOnce({ actions, moves, diskMoves, rolling, scaleCalls }: RunRecord): Findings {
  const succeeded = (kind: string) =>
    actions.filter((action) => action.kind === kind && action.status === 'SUCCEEDED');
  const move = (vmid: number | string, from: string, to: string) =>
    `guest ${vmid} from ${from} to ${to}`;
  const diskMove = (vmid: number | string, from: string, to: string) =>
    `the disk of ${move(vmid, from, to)}`;
  const nodeIn = (pool: string) => `a node in ${pool}`;
  const effects = new Map([
    ...sumBy([...moves, ...rolling.migrations], ({ vmid, from, to }) => move(vmid, from, to)),
    ...sumBy(rolling.reboots, ({ node }) => `the service of ${node}`),
    ...sumBy(diskMoves, ({ vmid, from, to }) => diskMove(vmid, from, to)),
    ...sumBy(
      scaleCalls,
      ({ pool }) => nodeIn(pool),
      ({ added }) => Math.abs(added),
    ),
  ]);
  const wanted = new Map([
    ...sumBy(succeeded('MIGRATION'), ({ details: d }) =>
      move(d.workloadId, d.fromNodeId, d.toNodeId),
    ),
    ...sumBy(succeeded('NODE_SERVICE'), ({ details }) => `the service of ${details.nodeId}`),
    ...sumBy(succeeded('DISK_MOVE'), ({ details: d }) =>
      diskMove(d.workloadId, d.fromStorageId, d.toStorageId),
    ),
    ...sumBy(
      succeeded('NODE_ORDER'),
      ({ details }) => nodeIn(details.poolId),
      ({ details }) => details.count,
    ),
  ]);
  const problems = [...new Set([...effects.keys(), ...wanted.keys()])]
    .filter((what) => effects.get(what) !== wanted.get(what))
    .map(
      (what) =>
        `${what}: ${effects.get(what) ?? 0} at the backend, ${wanted.get(what) ?? 0} by Berth's actions`,
    );
  if (moves.length === 0 || scaleCalls.length === 0)
    problems.push('no move or no order reached a backend, so this shows nothing');
  return {
    counts: `${moves.length} moves and ${scaleCalls.length} orders at the backends`,
    problems,
  };
}

function disksAreWhole({ volumes, diskMoves }: RunRecord): Findings {
  const problems = volumes.flatMap(({ vmid, storages }) => {
    if (storages.length !== 1)
      return `guest ${vmid} has ${storages.length} volumes for its one disk`;
    const { to = storages[0] } = diskMoves.findLast((move) => move.vmid === vmid) ?? {};
    return to === storages[0]
      ? []
      : `the disk of guest ${vmid} is on ${storages[0]}, and last moved to ${to}`;
  });
  if (diskMoves.length === 0) problems.push('no disk moved, so this shows nothing');
  return { counts: `${volumes.length} disks, ${diskMoves.length} moves at the backend`, problems };
}

function servicedSafely({ rolling: { reboots, migrations } }: RunRecord): Findings {
  const problems = reboots.flatMap(({ node, vmids, othersDown }) => [
    ...vmids.map((vmid) => `${node} went down with guest ${vmid}`),
    ...othersDown.map((other) => `${node} went down while ${other} was`),
  ]);
  if (reboots.length === 0) problems.push('no node was serviced, so this shows nothing');
  return { counts: `${reboots.length} services, ${migrations.length} moves for them`, problems };
}

function actionsEnded({ actions, executedIds }: RunRecord): Findings {
  const executed = new Set(executedIds);
  const begun = actions.filter(
    ({ status, decisionId }) => status !== 'PLANNED' || executed.has(decisionId),
  );
  const byStatus = [...sumBy(begun, ({ status }) => status)].map(
    ([status, count]) => `${count} ${status.toLowerCase()}`,
  );
  return {
    counts: byStatus.join(', '),
    problems: begun
      .filter(({ status }) => !ENDED.has(status))
      .map(({ id, status }) => `action ${id} is still ${status}`),
  };
}

function chainVerifies({ chain: { intact, logs } }: RunRecord): Findings {
  const found = logs.flatMap(({ clusterId, problems }) =>
    problems.map(({ message }) => `${clusterId}: ${message}`),
  );
  return {
    counts: `${logs.reduce((sum, { entries }) => sum + entries, 0)} entries`,
    problems: intact ? found : ['the history is not intact', ...found],
  };
}

function longestGapSeconds(
  { startedAt, endedAt }: RunRecord['period'],
  between: readonly number[],
) {
  const times = [startedAt, ...between, endedAt];
  return times.slice(1).reduce((most, time, i) => Math.max(most, time - times[i]!), 0) / 1000;
}

function workWasHandedOver({
  period,
  rounds,
  longestNeglectSeconds,
  lapsedLeases,
}: RunRecord): Findings {
  const gaps = Object.entries({
    'the schedule': longestGapSeconds(period, rounds.begun),
    'an action': longestNeglectSeconds,
  });
  const waited = ([what, seconds]: [string, number]) => `${what} waited ${seconds.toFixed(1)} s`;
  const problems = gaps.filter(([, seconds]) => seconds > MAX_GAP_SECONDS).map(waited);
  // Faults in a row can each cut a round short, so it is at the end that one must have finished.
  if (!rounds.finished.some((time) => time > period.endedAt - MAX_GAP_SECONDS * 1000))
    problems.push('no round has finished lately');
  if (longestNeglectSeconds === 0)
    problems.push('no running action was seen, so this shows nothing');
  return {
    counts: `${rounds.finished.length} rounds, ${lapsedLeases} lapsed leases; at worst ${gaps.map(waited).join(' and ')}`,
    problems,
  };
}

function pollingWentOn({ period, polling, faults }: RunRecord): Findings {
  const { snapshotTimes, quietPolls, pollSeconds } = polling;
  const gaps = Object.entries(snapshotTimes).map(([id, times]) => ({
    id,
    seconds: longestGapSeconds(period, times),
  }));
  const problems = gaps
    .filter(({ seconds }) => seconds > MAX_GAP_SECONDS)
    .map(({ id, seconds }) => `${id} went ${seconds} s without a snapshot`);
  if (!('quiet' in snapshotTimes)) problems.push('quiet never had a snapshot');
  const due = Math.ceil((period.endedAt - period.startedAt) / 1000 / pollSeconds);
  // A replica that starts or takes over reads at once.
  const allowed = due + 2 * faults.reduce((sum, { strikes }) => sum + strikes, 0);
  if (quietPolls > allowed) problems.push(`quiet was polled ${quietPolls} times for ${due} due`);
  if (quietPolls === 0) problems.push('no poll of quiet was counted, so this shows nothing');
  const longest = gaps.map(({ id, seconds }) => `${id} ${seconds.toFixed(1)} s`).sort();
  return {
    counts: `longest gaps: ${longest.join(', ')}; ${quietPolls} polls for ${due} due`,
    problems,
  };
}

function faultsHit({ faults }: RunRecord): Findings {
  return {
    counts: `${faults.reduce((sum, { strikes }) => sum + strikes, 0)} strikes of ${faults.length} kinds`,
    problems: faults.filter(({ hits }) => hits === 0).map(({ name }) => `"${name}" hit no work`),
  };
}

export const CHECKS: Record<string, (record: RunRecord) => Findings> = {
  'What was acknowledged is stored, and replays': acknowledged,
  'One decision for each key': onePerKey,
  'Nothing is overbooked': notOverbooked,
  'No action took effect twice': tookEffectOnce,
  'No disk is lost or doubled': disksAreWhole,
  'Each node went down empty and alone': servicedSafely,
  'Every action ended': actionsEnded,
  'The chain verifies': chainVerifies,
  'Polling went on, once for each cluster': pollingWentOn,
  'Rounds and actions went on': workWasHandedOver,
  'Each fault hit work in progress': faultsHit,
  'No crash, lasting error or log line that is not JSON': ({ mishaps }) => ({
    counts: `${mishaps.length} found`,
    problems: mishaps,
  }),
};

export function judge(record: RunRecord): Verdict[] {
  return Object.entries(CHECKS).map(([claim, check]) => ({ claim, ...check(record) }));
}
