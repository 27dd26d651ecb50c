// Empties the ledger of a cluster that is deleted, so that its id can be used again.
import type { LedgerEvent } from '../ledger/ledger.js';
import { released } from '../ledger/reservation.js';
import type { Context } from '../state/context.js';
import { namedNode } from '../text/names.js';
import { resumeAutomation } from './automation.js';
import { clearCooldowns } from './cooldowns.js';
import { configureNode } from './nodes.js';
import { uncounted } from './lingering.js';
import { cancelPlans } from './queue.js';
import { forgotten } from './reservations.js';

const REASON = 'The cluster was deleted';

function cancelWork(context: Context): LedgerEvent[] {
  const { unfinished, maintenance, reservations } = context.state.ledger;
  const plans = [...unfinished, ...(maintenance ? [maintenance] : [])];
  return [
    ...cancelPlans(context, new Set(plans.map(({ decisionId }) => decisionId)), `${REASON}.`),
    ...[...reservations.values()].map((reservation) => released(reservation, REASON)),
  ];
}

function dropFollowUps({ state }: Context): LedgerEvent[] {
  return state.ledger.actions
    .filter(({ followUp }) => followUp)
    .map(({ id }) => ({ type: 'action.followedUp', actionId: id, note: `${REASON}.` }));
}

function dropActions({ state }: Context): LedgerEvent[] {
  return state.ledger.actions.map(({ id }) => ({ type: 'action.observed', actionId: id }));
}

function forgetWorkloads(context: Context): LedgerEvent[] {
  const { remembered, lingering, settings } = context.state.ledger;
  const { workloads = [] } = settings;
  return [
    ...[...remembered.keys()].map((workloadId) => forgotten(context, workloadId)),
    ...[...lingering.values()].map(uncounted),
    ...(workloads.length > 0
      ? [{ type: 'rules.dropped', workloads, reason: REASON } as const]
      : []),
  ];
}

function forgetNodes(context: Context): LedgerEvent[] {
  const { index, ledger } = context.state;
  const each = (ids: Iterable<string>, type: 'node.uncordoned' | 'node.left') =>
    [...ids].map((id) => ({ type, ...namedNode(index, id) }));
  return [
    ...each(ledger.cordons.keys(), 'node.uncordoned'),
    ...each(ledger.switchedOff, 'node.left'),
    ...ledger.settings.configured.flatMap(({ id }) =>
      configureNode(context, id, { labels: {}, taints: [] }),
    ),
  ];
}

/** Record the events of each before asking the next, which goes by what they have left. */
export const CLEARING_STEPS: readonly ((context: Context) => LedgerEvent[])[] = [
  cancelWork,
  dropFollowUps,
  dropActions,
  forgetWorkloads,
  forgetNodes,
  (context) => clearCooldowns(context, {}),
  resumeAutomation,
];
