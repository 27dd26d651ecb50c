import { hasStatus } from '@berth/connector-kit';
import type { DrainOrder, DrainProgress } from '@berth/sdk';
import {
  hasEnded,
  isToldToStop,
  jobKey,
  readAllocationsOn,
  stopAllocation,
  type AllocationDetail,
} from '../api/allocations.js';
import type { ApiClient } from '../api/client.js';
import { LIFECYCLE_FIX } from '../api/fixes.js';
import { readNode, type NodeDetail } from '../api/nodes.js';
import type { NomadOptions } from '../api/options.js';
import { drainOwner, isTagged } from '../mapping/drain-history.js';
import { asLine, listed } from '../mapping/text.js';
import { requireFullView } from '../read/access.js';
import { unreplacedAmong, type Unreplaced } from './replacements.js';

/** A service is a replica short while it waits for room, so the wait is brief. */
const ROOM_WAIT_MS = 10_000;
export const GONE = 'Nomad no longer knows the node';

type Allocations = readonly AllocationDetail[];

interface Outstanding extends Unreplaced {
  /** On the node, and not ended. */
  readonly left: Allocations;
  /** Those of them that nobody has asked to stop yet. */
  readonly staying: Allocations;
}

const isBatch = ({ Job }: AllocationDetail) => Job?.Type === 'batch' || Job?.Type === 'sysbatch';

const isEvicted = (one: AllocationDetail) => one.DesiredTransition?.Migrate === true;

const isSameGroup = (one: AllocationDetail, other: AllocationDetail) =>
  jobKey(one) === jobKey(other) && one.TaskGroup === other.TaskGroup;

function named(allocations: Allocations): string {
  return listed(allocations.map(({ Namespace, Name }) => asLine(`${Namespace}/${Name}`)).sort());
}

const failed = (reason: string): DrainProgress => ({ state: 'failed', reason });
const late = (problem: string) => failed(`the drain's deadline passed ${problem}`);
const waiting = (waitingFor: string): DrainProgress => ({ state: 'draining', waitingFor });

/** Undefined while the drain is Berth's own, and runs or has completed. */
function interference(node: NodeDetail, order: DrainOrder): DrainProgress | undefined {
  const owner = drainOwner(node, order);
  if (!isTagged(node, order.decisionId)) {
    const isReplaced = owner === 'other' && node.LastDrain?.Status !== 'canceled';
    return isReplaced ? failed('someone else took over the drain') : { state: 'absent' };
  }
  if (node.LastDrain?.Status === 'canceled') return failed('someone cancelled the drain');
  if (owner === 'other') return failed('someone else took over the drain');
  return owner ? undefined : failed('someone made the node eligible again');
}

/** What ends a drain without waiting for its deadline. */
function harmToServices({ broken, unplaced }: Outstanding, now: number) {
  if (broken.length > 0) return failed(`the replacement of ${named(broken)} is not healthy`);
  const hasWaited = unplaced.some((one) => now >= one.ModifyTime / 1e6 + ROOM_WAIT_MS);
  return hasWaited ? failed(`no other node has room for ${named(unplaced)}`) : undefined;
}

/** What, apart from batch work, fails a drain at its deadline. Tasks that are stopping may go on doing so. */
function lateness(node: NodeDetail, { left, staying, unplaced, starting }: Outstanding) {
  if (unplaced.length > 0) return late(`and no other node has room for ${named(unplaced)}`);
  if (left.length > 0 && node.Status !== 'ready')
    return late(`and the node is ${node.Status}, so ${named(left)} may still be running`);
  // Nomad stops system jobs last.
  const stuck = staying.filter(
    (one) => !isBatch(one) && !(node.Drain && one.Job?.Type === 'system'),
  );
  if (stuck.length > 0) return late(`with work still on the node: ${named(stuck)}`);
  if (starting.length > 0) return late(`before the replacement of ${named(starting)} was healthy`);
  return undefined;
}

/** Undefined once nothing is left to wait for. */
function wait(node: NodeDetail, { left, staying, unplaced, starting }: Outstanding) {
  const batch = staying.filter(isBatch);
  if (unplaced.length > 0) return waiting(`room on another node for ${named(unplaced)}`);
  if (batch.length > 0) return waiting(`batch work to end: ${named(batch)}`);
  if (left.length > 0) return waiting(`allocations to stop: ${named(left)}`);
  if (starting.length > 0) return waiting(`the replacement of ${named(starting)} to be healthy`);
  return node.Drain ? waiting('Nomad to complete the drain') : undefined;
}

/** Each is stopped by its ID, so that a request that comes late can hit nothing else. */
async function stopBatch(client: ApiClient, batch: Allocations, signal: AbortSignal) {
  try {
    for (const one of batch) await stopAllocation(client, one, signal);
    return waiting(`allocations to stop: ${named(batch)}`);
  } catch (error) {
    if (!hasStatus(error, 403)) throw error;
    return late(`and the token may not stop ${named(batch)}; ${LIFECYCLE_FIX}`);
  }
}

function noteOn(node: NodeDetail, evicted: Allocations): string {
  const killed = evicted.filter(isBatch);
  return [
    ...(killed.length > 0 ? [`the deadline cut batch work short: ${named(killed)}`] : []),
    ...(node.Status === 'ready' ? [] : [`the node is ${node.Status}`]),
  ].join('; ');
}

/** Nomad's `complete` comes before the tasks have stopped, and so is not enough. */
export async function progress(
  client: ApiClient,
  options: NomadOptions,
  order: DrainOrder,
  signal: AbortSignal,
): Promise<DrainProgress> {
  const node = await readNode(client, order.nodeId, signal);
  if (!node) return failed(GONE);
  const interfered = interference(node, order);
  if (interfered) return interfered;

  const startedAt = node.LastDrain!.StartedAt;
  const { node_drain_deadline: deadlineMs, node_drain_ignore_system_jobs: leavesSystem } = options;
  const allocations = await readAllocationsOn(client, order.nodeId, signal);
  const left = allocations.filter(
    (one) => !hasEnded(one) && !(leavesSystem && one.Job?.Type === 'system'),
  );
  const staying = left.filter((one) => !isToldToStop(one) && !isEvicted(one));
  const evicted = allocations.filter((one) => isEvicted(one) && one.ModifyTime / 1e6 >= startedAt);
  const services = evicted.filter((one) => one.Job?.Type === 'service' && isToldToStop(one));
  const unreplaced = await unreplacedAmong(client, services, signal);
  // Even without requireFit, Nomad moves no further replica until this one has found room.
  const unplaced = unreplaced.unplaced.filter(
    (one) => order.requireFit || staying.some((other) => isSameGroup(one, other)),
  );
  const outstanding = { ...unreplaced, unplaced, left, staying };

  // `StartedAt` is rounded down to a second.
  const isLate = deadlineMs !== 0 && client.now() >= startedAt + 1000 + deadlineMs;
  const failure =
    harmToServices(outstanding, client.now()) ?? (isLate ? lateness(node, outstanding) : undefined);
  if (failure) return failure;
  const batch = staying.filter(isBatch);
  if (isLate && batch.length > 0) {
    return options.killBatchAtDeadline
      ? stopBatch(client, batch, signal)
      : late(`with batch work still running: ${named(batch)}`);
  }
  const unfinished = wait(node, outstanding);
  if (unfinished) return unfinished;

  await requireFullView(client, signal);
  const note = noteOn(node, evicted);
  return { state: 'drained', ...(note && { note }) };
}
