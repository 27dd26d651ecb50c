import {
  automationObstacle,
  cancelAction,
  endMove,
  IN_TRANSIT_MS,
  scheduleOf,
  type Context,
  type Ending,
  type LedgerEvent,
  type Move,
} from '@berth/engine';
import { messageOf, type MigrationProgress, type Migrator, type WorkloadKind } from '@berth/sdk';
import { SYSTEM_ACTOR } from '../../store/log.js';
import type { Poller } from '../clusters/poller.js';
import type { Dispatcher } from './dispatcher.js';
import { NO_BACKEND, type Turn, type Waiting } from './turn.js';

/** After this, the state that a move was checked against no longer counts as fresh. */
const START_WITHIN_MS = 20_000;
const MAX_ATTEMPTS = 3;

interface Subject {
  readonly workloadId: string;
  readonly workloadName?: string;
  readonly kind: WorkloadKind;
}

interface Attempt<Order = unknown> extends Turn {
  readonly move: Move;
  readonly order: Order;
  readonly migrator: Migrator<Order>;
  readonly dispatcher: Dispatcher;
}

/** Records a change to the move, if the lease is still ours, and lets the queue go on. */
function conclude(
  { cluster, lease, dispatcher }: Attempt,
  events: (context: Context) => LedgerEvent[],
) {
  return cluster.writer.submit(async (transaction) => {
    await lease.confirm(transaction.sql);
    transaction.record(SYSTEM_ACTOR, events(transaction.context()));
    await dispatcher.proceed(cluster, transaction);
  });
}

function end(attempt: Attempt, ending: Ending): Promise<void> {
  return conclude(attempt, (context) => endMove(context, attempt.move, ending));
}

function endingOf(progress: Extract<MigrationProgress, { state: 'succeeded' | 'failed' }>): Ending {
  if (progress.state === 'succeeded') return { status: 'SUCCEEDED', reason: progress.note ?? null };
  const { reason, uncertain, leftDown, leftOriginal } = progress;
  return { status: 'FAILED', reason, uncertain, leftDown, leftOriginal };
}

/** Why a move that is running may not be requested after all, if it may not. */
function reasonToStop(context: Context, move: Move): string | undefined {
  const { withdrawn, automatic } = context.state.ledger.moves.get(move.id)!;
  return withdrawn ?? (automatic ? automationObstacle(context, scheduleOf(move)) : undefined);
}

/** Nothing has happened in the backend, so the move goes back to be checked afresh. */
function tryAgain(attempt: Attempt, reason: string): Promise<void> {
  const { action, move } = attempt;
  const attempts = action.history.filter(({ status }) => status === 'RUNNING').length;
  return conclude(attempt, (context) => {
    const objection = reasonToStop(context, move);
    if (objection !== undefined) return [cancelAction(context, move.id, objection)];
    if (attempts >= MAX_ATTEMPTS) {
      return endMove(context, move, {
        status: 'FAILED',
        reason: `It was tried ${attempts} times. ${reason}`,
      });
    }
    const queued = { ...context.state.ledger.moves.get(move.id)!, status: 'QUEUED' } as const;
    return [{ type: 'action.queued', actionId: move.id, move: queued, reason }];
  });
}

/** The obstacle may be that the backend has already moved the workload, along with one that it must stay with. */
async function endAtObstacle(attempt: Attempt, obstacle: string): Promise<void> {
  const { order, migrator, lease, signal, runtime } = attempt;
  await lease.confirm();
  const progress = await migrator.progress(order, { requestedAt: Date.now() }, signal);
  if (progress.state === 'running') return lease.store({ requestedAt: new Date(runtime.clock()) });
  const hasMoved =
    progress.state === 'succeeded' ||
    (progress.state === 'failed' && (progress.leftDown || progress.leftOriginal));
  return end(attempt, hasMoved ? endingOf(progress) : { status: 'CANCELLED', reason: obstacle });
}

async function request(attempt: Attempt): Promise<void> {
  const { action, move, order, cluster, migrator, lease, signal, runtime } = attempt;
  const isLate = () => runtime.clock() - action.history.at(-1)!.at > START_WITHIN_MS;
  let obstacle: string | undefined;
  try {
    obstacle = await migrator.obstacle(order, signal);
  } catch (error) {
    if (!isLate()) throw error;
    return tryAgain(attempt, `The backend could not be asked: ${messageOf(error)}`);
  }
  if (isLate()) return tryAgain(attempt, 'It was not started in time.');
  if (obstacle !== undefined) return endAtObstacle(attempt, obstacle);

  const halted = await cluster.writer.submit(async (transaction) => {
    const context = transaction.context();
    const reason = reasonToStop(context, move);
    if (reason !== undefined) return reason;
    await lease.store({ requestedAt: new Date(context.now) }, transaction.sql);
    transaction.audit(SYSTEM_ACTOR, { type: 'action.requested', actionId: move.id });
    return undefined;
  });
  if (halted !== undefined)
    return conclude(attempt, (context) => [cancelAction(context, move.id, halted)]);

  await lease.confirm();
  const started = await migrator.start(order, signal);
  if ('refused' in started) return end(attempt, { status: 'FAILED', reason: started.refused });
  return lease.store({ handle: started.handle });
}

async function follow(attempt: Attempt, requestedAt: number): Promise<void> {
  const { action, order, cluster, migrator, lease, signal, runtime } = attempt;
  const { timeoutSeconds } = cluster.policy.migration;
  const waited = runtime.clock() - requestedAt;
  const overdue = waited > timeoutSeconds * 1000;
  const progress = await migrator
    .progress(
      order,
      { requestedAt: Date.now() - waited, handle: action.handle ?? undefined },
      signal,
    )
    .catch((error: unknown): MigrationProgress => {
      if (!overdue) throw error;
      return { state: 'running' };
    });

  switch (progress.state) {
    case 'succeeded':
    case 'failed':
      return end(attempt, endingOf(progress));
    case 'absent':
      return waited > IN_TRANSIT_MS
        ? tryAgain(attempt, 'The request never reached the backend.')
        : undefined;
    case 'running':
      if (overdue) {
        const reason = `It did not end within ${timeoutSeconds} s, and may still be running in the backend.`;
        return end(attempt, { status: 'FAILED', reason, uncertain: true });
      }
      return progress.handle && progress.handle !== action.handle
        ? lease.store({ handle: progress.handle })
        : undefined;
  }
}

/** Takes a running move one step further. `orderOf` says what its connector is told, besides which workload it is. */
async function advance<Order>(
  turn: Turn,
  dispatcher: Dispatcher,
  migrator: Migrator<Subject & Order> | undefined,
  orderOf: (move: Move) => Order,
): Promise<Waiting> {
  const { action, cluster, lease } = turn;
  const { timeoutSeconds } = cluster.policy.migration;
  const { move, kind } = await cluster.writer.submit((transaction) => {
    const context = transaction.context();
    const { ledger, index, snapshot } = context.state;
    const running = ledger.moves.get(action.id)!;
    // Another replica may still have the backend in its configuration, so it is given the usual time.
    if (!migrator && context.now - action.history.at(-1)!.at > timeoutSeconds * 1000) {
      const reason = 'Its backend is no longer in the configuration.';
      transaction.record(
        SYSTEM_ACTOR,
        endMove(context, running, { status: 'FAILED', reason, uncertain: true }),
      );
    }
    return {
      move: running,
      kind: snapshot.workloads[index.workloadPosition(running.workloadId) ?? -1]?.kind ?? 'vm',
    };
  });
  if (!migrator) return NO_BACKEND;

  const { workloadId, workloadName } = move;
  const order = {
    workloadId,
    ...(workloadName !== undefined && { workloadName }),
    kind,
    ...orderOf(move),
  };
  const attempt = { ...turn, move, order, migrator, dispatcher };
  await lease.confirm();
  return action.requestedAt ? follow(attempt, action.requestedAt.getTime()) : request(attempt);
}

export function advanceMigration(turn: Turn, dispatcher: Dispatcher): Promise<Waiting> {
  const { backend, policy } = turn.cluster;
  const { restartContainers, localDisks: copyLocalDisks } = policy.migration;
  return advance(
    turn,
    dispatcher,
    backend?.migrator,
    ({ fromNodeId, toNodeId, wasRunning = false, storageMap }) => ({
      fromNodeId,
      toNodeId,
      wasRunning,
      restartContainers,
      copyLocalDisks,
      ...(storageMap && { storageMap }),
    }),
  );
}

export async function advanceDiskMove(
  turn: Turn,
  dispatcher: Dispatcher,
  poller: Poller,
): Promise<Waiting> {
  const { action, cluster } = turn;
  const waiting = await advance(
    turn,
    dispatcher,
    cluster.backend?.diskMover,
    ({ fromNodeId: nodeId, disk }) => {
      const { limit: _, isNamed: __, ...route } = disk!;
      return { nodeId, ...route };
    },
  );
  const isRunning = await cluster.writer.submit(
    (transaction) => transaction.context().state.ledger.moves.get(action.id)?.status === 'RUNNING',
  );
  // Only a survey shows where the disk is now, and a long copy outlasts the one that its start asked for.
  if (!isRunning) await poller.pollBriefly(cluster.id, true);
  return waiting;
}
