import type { MigrationOrder, MigrationProgress, MigrationRequest } from '@berth/sdk';
import type { ApiClient } from '../api/client.js';
import { liveResources, type GuestRow } from '../api/resources.js';
import { isSettled } from '../ha/states.js';
import { readRunState } from '../read/guest-config.js';
import { readMembership } from '../read/membership.js';
import { findTask, isQueuedWithHa } from './find-task.js';
import { findGuest } from './guest.js';
import { endedWell, explainFailure, isRunning, type Task } from './tasks.js';
import { guestName, guestNameIn } from '../api/guest-name.js';

/** HA works in rounds of 10 s, but may have to elect a manager first. */
const HA_PICKUP_MS = 120_000;
/** HA runs a few moves per node at a time, so one may queue behind long ones. */
const HA_QUEUE_MS = 1_800_000;
const SETTLE_MS = 300_000;
/** HA moves a container stopped, and starts it a round or two later. */
const HA_START_MS = 120_000;
/** A VM that was in one of these states before its move is rightly in it afterwards. */
const KEPT_STATES = ['paused', 'prelaunch'];

interface MoveState {
  readonly order: MigrationOrder;
  readonly task?: Task;
  readonly guest: GuestRow;
  /** When the tasks were read. */
  readonly sinceRequestMs: number;
  /** Since the move's own task ended. Absent when there has been none. */
  readonly sinceEndMs?: number;
}

function failed(reason: string, uncertain: boolean) {
  return { state: 'failed', reason, uncertain } as const;
}

function isAtRest(guest: GuestRow): boolean {
  return guest.lock !== 'migrate' && isSettled(guest);
}

function isMoving({ lock, hastate }: GuestRow): boolean {
  return lock === 'migrate' || hastate === 'migrate' || hastate === 'relocate';
}

function whereabouts(guest: GuestRow): string {
  const lock = guest.lock ? `, locked (${guest.lock})` : '';
  const hastate = isSettled(guest) ? '' : `, in HA state ${guest.hastate}`;
  return `guest ${guestName(guest)} is on ${guest.node}${lock}${hastate}`;
}

function hasArrived({ order, guest, sinceEndMs }: MoveState): boolean {
  if (guest.node !== order.toNodeId) return false;
  // Once its task is over, nothing will clear a lock that was left on a plain guest.
  return isAtRest(guest) || (guest.hastate === undefined && sinceEndMs !== undefined);
}

/** With no task running, whether the guest may yet move or settle. */
function isWorthWaiting({ order, task, guest, sinceRequestMs, sinceEndMs }: MoveState): boolean {
  if (guest.hastate === 'error') return false;
  if (isAtRest(guest)) {
    const awaitsHa = task !== undefined && isQueuedWithHa(task) && guest.node === order.fromNodeId;
    return awaitsHa && sinceRequestMs < HA_PICKUP_MS;
  }
  return sinceEndMs === undefined ? sinceRequestMs < HA_QUEUE_MS : sinceEndMs < SETTLE_MS;
}

/** Why a move failed when no task did. */
function causeOf({ task, guest }: MoveState): string {
  if (!task) return 'no migration task was found';
  if (!isQueuedWithHa(task))
    return 'the task ended well, but the guest is not at rest on the target';
  return isAtRest(guest)
    ? 'HA dropped the request; see the log of pve-ha-crm'
    : 'HA did not start the move';
}

/** The state of a guest that ran before its move and does not now. */
async function downState(client: ApiClient, { order, guest, task }: MoveState) {
  if (!order.wasRunning) return undefined;
  const state = await readRunState(client, guest);
  if (state === 'running' || state === 'suspended') return undefined;
  // A failure to resume on the target fails the task. A VM that has not moved was never paused by it.
  const isAsBefore = guest.node === order.fromNodeId || (task !== undefined && endedWell(task));
  return KEPT_STATES.includes(state) && isAsBefore ? undefined : state;
}

function mayYetStart({ guest, task, sinceRequestMs, sinceEndMs }: MoveState): boolean {
  // With no task to go by, the move's last step may still be under way.
  const isUnderWay = guest.hastate === 'started' || task === undefined;
  return isUnderWay && (sinceEndMs ?? sinceRequestMs) < HA_START_MS;
}

/** The verdict on a move that is over, by where the guest is and whether it runs. */
async function judge(
  client: ApiClient,
  move: MoveState,
  offlineNodes: ReadonlySet<string>,
): Promise<MigrationProgress> {
  const { order, guest, task } = move;
  const isLost = order.wasRunning && offlineNodes.has(guest.node);
  const down = isLost ? 'on a node that is offline' : await downState(client, move);
  if (down && mayYetStart(move)) return { state: 'running' };

  const arrived = hasArrived(move);
  const error = task && !endedWell(task) && (await explainFailure(client, task));
  if (arrived && !down) return { state: 'succeeded', ...(error && { note: error }) };
  const cause = error || (arrived ? 'the guest has moved' : causeOf(move));
  const reason = `${cause}; ${whereabouts(guest)}`;
  const uncertain = arrived || !isAtRest(guest);
  if (!down) return failed(reason, uncertain);
  return { ...failed(`${reason}, and is not running (${down})`, uncertain), leftDown: true };
}

export async function readProgress(
  client: ApiClient,
  order: MigrationOrder,
  request: MigrationRequest,
): Promise<MigrationProgress> {
  const now = Date.now();
  const [search] = await Promise.allSettled([findTask(client, order, request)]);
  const task = search.status === 'fulfilled' ? search.value : undefined;
  if (task && isRunning(task)) return { state: 'running', handle: task.upid };

  // The guest is read after its tasks, so that it shows their result.
  const [{ offlineNodes }, resources] = await Promise.all([
    readMembership(client),
    client.get('/cluster/resources', liveResources, { type: 'vm' }),
  ]);
  const guest = findGuest(resources, order);
  if (!guest) return failed(`guest ${guestNameIn(order)} is no longer listed`, true);

  const sinceRequestMs = now - request.requestedAt;
  const hasEnded = task !== undefined && !isQueuedWithHa(task);
  const sinceEndMs = hasEnded
    ? client.clusterTime(now) - (task.endedAt ?? task.startedAt)
    : undefined;
  const move = { order, task, guest, sinceRequestMs, sinceEndMs };
  if (hasArrived(move)) {
    const verdict = await judge(client, move, offlineNodes);
    // A source that does not answer may still be starting the guest.
    const isUnsure = search.status === 'rejected' && !offlineNodes.has(order.fromNodeId);
    if (isUnsure && verdict.state === 'failed') throw search.reason;
    return verdict;
  }
  if (search.status === 'rejected') {
    if (!offlineNodes.has(order.fromNodeId)) throw search.reason;
    return failed(`node ${order.fromNodeId} left the cluster; ${whereabouts(guest)}`, true);
  }

  if (!task && guest.node === order.fromNodeId && !isMoving(guest)) return { state: 'absent' };
  if (isWorthWaiting(move)) return { state: 'running' };
  return judge(client, move, offlineNodes);
}
