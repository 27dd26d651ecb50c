// Describes each event in a sentence.
import {
  describeFlavor,
  listed,
  nodeNameIn,
  plural,
  withNames,
  workloadNameIn,
  type Cooldown,
  type NamedNode,
  type Reservation,
} from '@berth/engine';
import { describeTaint, type Labels } from '@berth/sdk';
import { ledgerEventsOf, type LogEvent } from '../../store/events.js';
import type { StoredAction } from '../../store/repositories/actions.js';
import { describeLoss } from '../../store/witness/loss.js';
import { narrateRules } from './narrate-rules.js';

/** The reservation or action that an event names by id. Retention may have deleted it. */
export interface Referenced {
  readonly reservation?: Reservation;
  readonly action?: StoredAction;
  /** A hold's node, as its placement names it. */
  readonly node?: NamedNode;
}

const because = (reason: string | null | undefined) =>
  reason ? `: ${reason.replace(/\.$/, '')}.` : '.';
const timeOf = (time: number) => new Date(time).toISOString();

function titleOf(action: StoredAction | undefined): string {
  if (!action) return 'An action';
  const { kind, details } = action;
  if (kind === 'NODE_REMOVAL') return `The removal of ${nodeNameIn(details)}`;
  if (kind === 'NODE_SERVICE') return `The service of ${nodeNameIn(details)}`;
  if (kind === 'LEVELLING') return 'The levelling of the cluster';
  if (kind === 'NODE_ORDER') return `The order for ${details.count} × ${describeFlavor(details)}`;
  const { workloadId, workloadName = workloadId } = details;
  const workload = workloadName === workloadId ? workloadId : `${workloadName} (${workloadId})`;
  if (kind === 'DISK_MOVE')
    return `The move of disk ${details.diskId} of ${workload} from ${details.fromStorageId} to ${details.toStorageId}`;
  const { fromNodeName, toNodeName } = withNames(details);
  return `The move of ${workload} from ${fromNodeName} to ${toNodeName}`;
}

function targetOf(cooldown: Cooldown): string {
  if ('nodeId' in cooldown) return `Node ${nodeNameIn(cooldown)}`;
  if ('workloadId' in cooldown) return `Workload ${workloadNameIn(cooldown)}`;
  const { poolId, flavorId, zone = null } = cooldown;
  return flavorId === undefined
    ? `Pool ${poolId}`
    : `Flavor ${describeFlavor({ poolId, flavorId, zone })}`;
}

const purposeOf = ({ alteration }: Reservation) =>
  !alteration
    ? ''
    : alteration.wasRunning || alteration.resizes
      ? ' for its new size'
      : ' to start';
const pairsOf = (labels: Labels) => Object.entries(labels).map((label) => label.join('='));

const ENDINGS = { SUCCEEDED: 'succeeded', FAILED: 'failed', CANCELLED: 'was cancelled' };

export function narrate(event: LogEvent, { reservation, action, node }: Referenced): string {
  const [workload, title] = [reservation?.workload.name ?? 'A workload', titleOf(action)];
  switch (event.type) {
    case 'decision.made': {
      const holds = ledgerEventsOf(event);
      const placed = event.kind === 'PLACE' ? event.answer.placements[0] : undefined;
      const held =
        holds.length > 1
          ? ['Each was given room.']
          : holds.map((only) => narrate(only, { node: placed }));
      return [event.answer.summary, ...held].join(' ');
    }
    case 'decision.executed':
      return `The plan ${event.decisionId} was executed.`;
    case 'decision.cancelled':
      return `The plan ${event.decisionId} was cancelled before it was executed.`;

    case 'reservation.held':
      return `${event.reservation.workload.name} was given room${purposeOf(event.reservation)} on ${nodeNameIn(node ?? event.reservation)}.`;
    case 'reservation.seen':
      return `${workload} was seen, not running yet.`;
    case 'reservation.confirmed':
      return `${workload} was confirmed as ${event.workloadId}${event.claimedBy === undefined ? '' : ', which is yet to be verified'}${event.overbooked ? ', after its room had been given away' : ''}.`;
    case 'reservation.verified':
      return `${workload} was verified to be ${event.workloadId}.`;
    case 'reservation.extended':
      return `${workload} keeps its room until ${timeOf(event.expiresAt)}.`;
    case 'reservation.running':
      return `${workload} was seen running.`;
    case 'reservation.interrupted':
      return `${workload} stopped before it had warmed up.`;
    case 'reservation.settled':
      return `${workload} has warmed up, and holds nothing more.`;
    case 'reservation.released':
      return `${workload} gave up its room${event.nodeFault ? ' for a fault of the node' : ''}${because(event.reason)}`;
    case 'reservation.expired':
      return `${workload} lost its reservation${because(event.reason)}`;
    case 'workload.forgotten':
      return `Workload ${workloadNameIn(event)} left the cluster.`;
    case 'workload.uncounted':
      return `Snapshots do not show workload ${workloadNameIn(event)}, so it no longer counts for its tenant.`;

    case 'action.queued': {
      const again = 'move' in event && event.reason;
      return `${title} was queued${again ? ` again${because(again)}` : because(action?.details.rationale)}`;
    }
    case 'action.started':
      return `${title} ${event.status === 'RUNNING' ? 'began' : 'was handed to the client'}${because(event.reason)}`;
    case 'action.requested':
    case 'order.sent':
      return `${title} was sent to the backend.`;
    case 'order.accepted':
      return `${title} was taken by the backend.`;
    case 'action.withdrawn':
      return `${title} was withdrawn, and is not sent again${because(event.reason)}`;
    case 'action.ended':
      return `${title} ${ENDINGS[event.status]}${because(event.reason)}`;
    case 'action.followedUp':
      return `${title} was followed up${because(event.note)}`;
    case 'action.observed':
      return `${title} shows in a snapshot, and holds nothing more.`;
    case 'action.planned':
      return `${title} had its moves planned, in decision ${event.planIds.at(-1)}.`;
    case 'service.claimed':
      return `${title} was taken on by ${event.claimedBy}.`;
    case 'service.wentDown':
      return `${title} has taken the node offline.`;
    case 'maintenance.began':
      return `A maintenance began, with ${plural(event.nodeIds.filter((id) => !event.servicedIds.includes(id)).length, 'node')} to service.`;
    case 'maintenance.ended':
      return `The maintenance ${{ ...ENDINGS, HALTED: 'halted' }[event.status]}${because(event.reason)}`;
    case 'service.staged':
    case 'removal.staged':
      return `${title} reached the stage ${event.stage}.`;
    case 'order.delivered':
      return `${title} has brought ${listed(event.nodeNames ?? event.nodeIds)}.`;
    case 'order.revised':
      return `${title} counts for ${plural(event.expected, 'node')}${event.leftover > 0 ? `, and ${event.leftover} more may still come` : ''}.`;
    case 'order.excused':
      return `${event.workload} may be bought for again.`;

    case 'node.cordoned':
      return `${nodeNameIn(event)} was cordoned${because(event.reason)}`;
    case 'node.configured': {
      const given = [
        ...pairsOf(event.labels).map((label) => `the label ${label}`),
        ...event.taints.map((taint) => `the taint ${describeTaint(taint)}`),
        ...(event.zone === undefined ? [] : [`the zone ${event.zone}`]),
      ];
      return given.length > 0
        ? `${nodeNameIn(event)} was given ${listed(given)}.`
        : `${nodeNameIn(event)} had its settings cleared.`;
    }
    case 'rules.set':
    case 'rules.tracked':
    case 'rules.dropped':
      return narrateRules(event);
    case 'settings.declared': {
      const prices = event.flavors ? `, and ${plural(event.flavors.length, 'price')}` : '';
      return `The policy has settings for ${plural(event.nodes.length, 'node')} and ${plural(event.storages.length, 'storage')}${prices}.`;
    }
    case 'cluster.added':
      return 'The cluster was added to the configuration.';
    case 'cluster.removed':
      return 'The cluster was removed from the configuration.';
    case 'cluster.deleted':
      return 'The cluster was deleted.';
    case 'cluster.recreated':
      return 'A new cluster was pushed under the id of the deleted one.';
    case 'cluster.labelled':
      return `The cluster was labelled ${listed(pairsOf(event.labels)) || 'with nothing'}.`;
    case 'node.uncordoned':
      return `${nodeNameIn(event)} was uncordoned.`;
    case 'node.switchedOff':
      return `${nodeNameIn(event)} went offline after its scale-in.`;
    case 'node.rejoined':
      return `${nodeNameIn(event)} was switched on again.`;
    case 'node.left':
      return `${nodeNameIn(event)}, which was switched off, has left the cluster.`;
    case 'cooldown.started':
      return `${targetOf(event)} cools down until ${timeOf(event.until)}${because(event.reason)}`;
    case 'cooldown.cleared':
      return `${targetOf(event)} had its cooldown cleared.`;
    case 'automation.paused':
      return `Automatic action was paused${because(event.reason)}`;
    case 'automation.resumed':
      return 'Automatic action was resumed.';
    case 'policy.changed': {
      const changes = event.changes.map(
        ({ setting, from, to }) =>
          `${setting} from ${JSON.stringify(from)} to ${JSON.stringify(to)}`,
      );
      return changes.length > 0
        ? `The policy changed: ${listed(changes)}.`
        : 'The cluster got its first policy.';
    }
    case 'inventory.pushed':
      return 'A changed inventory was pushed.';
    case 'snapshot.stale':
      return `A request was refused for want of a fresh snapshot${because(event.error)}`;
    case 'history.lost':
      return describeLoss(event);
    case 'history.pruned':
      return `The first ${event.through} entries are cut, being older than ${plural(event.retentionDays, 'day')}.`;
    case 'token.created':
      return `The token "${event.name}" was made, as ${event.role} of ${event.clusterIds ? listed(event.clusterIds) : 'every cluster'}${event.tenant === null ? '' : `, for the tenant ${event.tenant}`}${event.expiresAt === undefined ? '' : `, until ${new Date(event.expiresAt).toISOString()}`}.`;
    case 'token.revoked':
      return `The token "${event.name}" was revoked.`;
  }
}
