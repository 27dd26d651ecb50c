// Starting and ending removals, as events for the ledger.
import { cancelAction, hasEnded, type EndStatus, type Executor } from '../ledger/action.js';
import type { LedgerEvent } from '../ledger/ledger.js';
import type { Removal } from '../ledger/removal.js';
import type { Selection } from '../policy.js';
import type { Plugins } from '../runner.js';
import type { Context } from '../context.js';
import type { ScaleInAnswer } from './answer.js';
import { nodeOf, verifyRemovals } from './verify.js';

/** Each removal that succeeds or fails replaces this cooldown with its own. */
const BEGAN = 'A scale-in has begun.';

function coolDown(
  { policy, now }: Context,
  { poolId, decisionId }: Removal,
  reason: string,
): LedgerEvent[] {
  const until = now + policy.scaleIn.cooldownSeconds * 1000;
  return poolId !== null && until > now
    ? [{ type: 'cooldown.started', poolId, reason, until, decisionId }]
    : [];
}

export function deadlineOfRemoval({ policy, now }: Context): number {
  return now + policy.scaleIn.timeoutSeconds * 1000;
}

export interface PlannedRemovals {
  readonly decisionId: string;
  readonly automatic: boolean;
  readonly executor: Executor;
  readonly strategy: Selection;
  readonly answer: ScaleInAnswer;
  /** Parallel to the removals. */
  readonly actionIds: readonly string[];
}

/** Verifies a plan again, starts the removals that still hold, and cancels the rest. */
export async function queueRemovals(
  context: Context,
  plugins: Plugins,
  plan: PlannedRemovals,
): Promise<LedgerEvent[]> {
  const { decisionId, automatic, executor, strategy, answer, actionIds } = plan;
  const firstInPool = new Map<string | null, Removal>();
  const events = (await verifyRemovals(context, plugins, answer)).flatMap(
    (verdict, at): LedgerEvent[] => {
      const [id, planned] = [actionIds[at]!, answer.removals[at]!];
      if ('reason' in verdict)
        return [cancelAction(context, id, `The plan is stale: ${verdict.reason}`)];
      const node = context.state.snapshot.nodes[nodeOf(context, planned)!]!;
      const removal: Removal = {
        id,
        decisionId,
        automatic,
        status: 'QUEUED',
        endedAt: null,
        nodeId: node.id,
        poolId: node.poolId ?? null,
        createIndex: node.createIndex,
        wasCordoned: node.status === 'cordoned',
        requireFit: answer.requireFit,
        strategy,
        homes: verdict.homes,
      };
      if (!firstInPool.has(removal.poolId)) firstInPool.set(removal.poolId, removal);
      const status = executor === 'berth' ? 'RUNNING' : 'AWAITING_CLIENT';
      return [
        { type: 'action.queued', actionId: id, removal },
        { type: 'action.started', actionId: id, status, reportBy: deadlineOfRemoval(context) },
      ];
    },
  );
  return [
    ...events,
    ...[...firstInPool.values()].flatMap((removal) => coolDown(context, removal, BEGAN)),
  ];
}

export interface RemovalEnding {
  readonly status: EndStatus;
  readonly reason: string | null;
  /** The connector removes the records of terminated nodes. */
  readonly purges?: boolean;
  /** What Berth did to the node has been undone already. */
  readonly restored?: boolean;
}

/** A node that Berth has touched and that stays is put back as a follow-up. */
export function endRemoval(
  context: Context,
  removal: Removal,
  { status, reason, purges, restored }: RemovalEnding,
): LedgerEvent[] {
  const succeeded = status === 'SUCCEEDED';
  const touched = removal.stage !== undefined;
  const followUp = succeeded ? touched && purges && 'purge' : touched && !restored && 'restore';
  return [
    {
      type: 'action.ended',
      actionId: removal.id,
      status,
      reason,
      endedAt: context.now,
      staysCharged: succeeded || touched,
      ...(followUp && { followUp }),
    },
    ...(status === 'CANCELLED'
      ? []
      : coolDown(
          context,
          removal,
          `${removal.nodeId} ${succeeded ? 'was' : 'could not be'} removed.`,
        )),
  ];
}

/** Cancels a plan's removals. A pool that has then lost nothing to it has no need to cool down. */
export function cancelRemovals(
  context: Context,
  decisionId: string,
  reason: string,
): LedgerEvent[] {
  const { removals, poolCooldowns } = context.state.ledger;
  const open = [...removals.values()].filter(
    (removal) => removal.decisionId === decisionId && !hasEnded(removal.status),
  );
  const needless = [...poolCooldowns.values()].filter(
    (cooldown) => cooldown.decisionId === decisionId && cooldown.reason === BEGAN,
  );
  return [
    ...open.flatMap((removal) => endRemoval(context, removal, { status: 'CANCELLED', reason })),
    ...needless.map((cooldown): LedgerEvent => ({ type: 'cooldown.cleared', ...cooldown })),
  ];
}

/** Work must not hop to a node that is about to go too, so none is drained until all are cordoned. */
export function siblingsAreCordoned({ state }: Context, { decisionId }: Removal): boolean {
  return ![...state.ledger.removals.values()].some(
    ({ status, stage = 'cordoning', ...other }) =>
      other.decisionId === decisionId && status === 'RUNNING' && stage === 'cordoning',
  );
}
