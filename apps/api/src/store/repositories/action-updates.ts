import type { ActionEvent, ActionStatus } from '@berth/engine';
import type { Progress } from '../entities/action.entity.js';
import type { ActionUpdate } from './actions.js';

/** Folds an event into what its transaction does to the action's row. */
export function applyActionEvent(
  update: ActionUpdate,
  event: ActionEvent,
  at: number,
  actor: string,
): void {
  const become = (status: ActionStatus, reason?: string | null, reportBy?: number) => {
    update.history.push({ status, at, actor, reason: reason || null });
    update.status = status;
    update.report_by = reportBy === undefined ? undefined : new Date(reportBy);
  };
  const note = (progress: Progress) => (update.progress = { ...update.progress, ...progress });

  switch (event.type) {
    case 'action.queued': {
      if ('maintenanceStep' in event) return become('QUEUED');
      const { automatic } =
        'move' in event ? event.move : 'removal' in event ? event.removal : event.order;
      if (automatic) update.scheduled_at = new Date(at);
      become('QUEUED', 'move' in event ? event.reason : null);
      break;
    }
    case 'action.started':
      become(event.status, event.reason, event.reportBy);
      break;
    case 'action.ended':
      become(event.status, event.reason);
      update.follow_up = event.followUp !== undefined;
      break;
    case 'action.followedUp':
      update.follow_up = false;
      note({ followUpNote: event.note, fallbackId: event.fallbackId });
      break;
    case 'action.planned':
      note({ planIds: event.planIds, ...(event.emptying && { staying: event.emptying.staying }) });
      break;
    case 'service.claimed':
      note({ claimedBy: event.claimedBy });
      break;
    case 'service.staged':
    case 'removal.staged':
      note({ stage: event.stage });
      break;
    case 'order.delivered':
      note({ nodeIds: event.nodeIds, ...(event.nodeNames && { nodeNames: event.nodeNames }) });
      break;
    case 'order.revised':
      note({ leftover: event.leftover, expected: event.expected });
      break;
    case 'action.withdrawn':
      note({ withdrawn: event.reason });
      break;
    default:
  }
}
