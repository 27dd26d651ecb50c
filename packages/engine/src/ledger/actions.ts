import {
  evolveAction,
  hasEnded,
  type ActionEnded,
  type CommonEvent,
  type LiveAction,
} from './action.js';
import {
  evolveStep,
  isService,
  type Maintenance,
  type MaintenanceStep,
  type MaintenanceStepEvent,
} from './maintenance.js';
import { evolveMove, isTakenBack, type Move, type MoveEvent } from './move.js';
import { evolveOrder, type Order, type OrderEvent } from './order.js';
import type { Removal, RemovalEvent } from './removal.js';

export type ActionEvent =
  CommonEvent | MoveEvent | RemovalEvent | OrderEvent | MaintenanceStepEvent;

export interface SavedActions {
  readonly moves: readonly Move[];
  readonly removals: readonly Removal[];
  readonly orders: readonly Order[];
  /** These two are left out until there has been a maintenance. */
  readonly maintenance?: Maintenance;
  readonly maintenanceSteps?: readonly MaintenanceStep[];
}

function byId<Action extends LiveAction>(actions: readonly Action[] = []): Map<string, Action> {
  return new Map(actions.map((action) => [action.id, action]));
}

function replace<Action>(
  actions: Map<string, Action>,
  id: string,
  after: Action | undefined,
): void {
  if (after) actions.set(id, after);
  else actions.delete(id);
}

/** Lets the actions that waited for one which has succeeded go on. */
function release<Action extends LiveAction>(actions: Map<string, Action>, succeededId: string) {
  for (const action of actions.values()) {
    if (!action.after?.includes(succeededId)) continue;
    actions.set(action.id, { ...action, after: action.after.filter((id) => id !== succeededId) });
  }
}

/** The ledger's actions. Each map is by action id, in the order in which they were queued. */
export abstract class Actions {
  readonly moves: Map<string, Move>;
  readonly removals: Map<string, Removal>;
  readonly orders: Map<string, Order>;
  readonly maintenanceSteps: Map<string, MaintenanceStep>;
  maintenance: Maintenance | undefined;

  /** By workload id, how many of the moves are its own. */
  readonly #moveCounts = new Map<string, number>();

  constructor(saved?: SavedActions) {
    this.moves = byId(saved?.moves);
    this.removals = byId(saved?.removals);
    this.orders = byId(saved?.orders);
    this.maintenanceSteps = byId(saved?.maintenanceSteps);
    this.maintenance = saved?.maintenance;
    for (const move of this.moves.values()) this.#count(move, 1);
  }

  isMoving(workloadId: string): boolean {
    return this.#moveCounts.size > 0 && this.#moveCounts.has(workloadId);
  }

  get actions(): LiveAction[] {
    const { moves, removals, orders, maintenanceSteps } = this;
    return [moves, removals, orders, maintenanceSteps].flatMap((kind) => [...kind.values()]);
  }

  /** The actions that have not ended, or still need a follow-up. */
  get unfinished(): LiveAction[] {
    return this.actions.filter(({ status, followUp }) => !hasEnded(status) || followUp);
  }

  /** A disk move changes no node's load, so it does not count. */
  get hasMigrations(): boolean {
    return [...this.moves.values()].some(({ disk }) => !disk);
  }

  protected applyToAction(event: ActionEvent): void {
    const { actionId: id } = event;
    const [move, removal, order] = [this.moves.get(id), this.removals.get(id), this.orders.get(id)];
    switch (event.type) {
      case 'action.queued':
        if ('removal' in event) this.removals.set(id, event.removal);
        else if ('order' in event) this.orders.set(id, event.order);
        else if ('maintenanceStep' in event) this.maintenanceSteps.set(id, event.maintenanceStep);
        else this.#setMove(event.move, event.move);
        break;
      case 'removal.staged': {
        const { stage, stagedAt, homes = removal!.homes, ticket, refused } = event;
        const termination = {
          ...(ticket !== undefined && { ticket }),
          ...(refused !== undefined && { refused }),
        };
        this.removals.set(id, { ...removal!, stage, stagedAt, homes, ...termination });
        break;
      }
      case 'order.delivered':
      case 'order.sent':
      case 'order.accepted':
      case 'order.revised':
      case 'order.excused':
        if (event.type === 'order.delivered') this.#claim(order!, event.nodeIds);
        this.orders.set(id, evolveOrder(order!, event));
        break;
      case 'action.planned':
      case 'service.staged':
      case 'service.claimed':
      case 'service.wentDown':
        this.#applyToStep(event);
        break;
      default:
        this.#applyToStep(event);
        if (move?.maintenanceId && event.type === 'action.ended') this.#noteEnd(move, event);
        if (move) this.#setMove(move, evolveMove(move, event as CommonEvent));
        if (move && 'planFailures' in event) this.#countFailures(move, event.planFailures);
        if (removal) {
          const { homes } = 'homes' in event ? event : removal;
          replace(this.removals, id, evolveAction({ ...removal, homes }, event));
        }
        if (order) replace(this.orders, id, evolveAction(order, event));
        if (move && event.type === 'action.ended' && event.status === 'SUCCEEDED') {
          release(this.moves, id);
          release(this.removals, id);
        }
    }
  }

  #applyToStep(event: Parameters<typeof evolveStep>[1]): void {
    const step = this.maintenanceSteps.get(event.actionId);
    if (!step) return;
    replace(this.maintenanceSteps, step.id, evolveStep(step, event));

    const maintenance = this.maintenance!;
    if (event.type === 'action.planned')
      this.maintenance = {
        ...maintenance,
        planIds: [...maintenance.planIds, event.planIds.at(-1)!],
      };
    if (event.type === 'service.staged' && event.stoppedIds) {
      const stoppedIds = [...new Set([...maintenance.stoppedIds, ...event.stoppedIds])];
      this.maintenance = { ...maintenance, stoppedIds };
    }
    if (event.type === 'action.followedUp' && isService(step)) {
      const stoppedIds = maintenance.stoppedIds.filter((id) => !step.stoppedIds.includes(id));
      this.maintenance = { ...maintenance, stoppedIds };
    }
    if (event.type === 'action.ended' && event.status === 'SUCCEEDED' && isService(step)) {
      this.maintenance = { ...maintenance, servicedIds: [...maintenance.servicedIds, step.nodeId] };
      release(this.maintenanceSteps, step.id);
    }
  }

  /** A move that has failed leaves the ledger, so the step that planned it keeps what became of it. */
  #noteEnd({ decisionId: planId, workloadId, toNodeId }: Move, event: ActionEnded): void {
    this.maintenance = { ...this.maintenance!, movedAt: event.endedAt };
    if (event.status === 'SUCCEEDED') return;
    const setback = { workloadId, toNodeId, planId, reason: event.reason };
    for (const step of this.maintenanceSteps.values())
      if (step.planIds.includes(planId))
        this.maintenanceSteps.set(step.id, { ...step, setbacks: [...step.setbacks, setback] });
  }

  #setMove({ id }: Move, after: Move | undefined): void {
    this.#count(this.moves.get(id), -1);
    replace(this.moves, id, after);
    this.#count(after, 1);
  }

  /** One that was taken back keeps its room, but does not keep its workload from being planned again. */
  #count(move: Move | undefined, change: 1 | -1): void {
    if (!move || isTakenBack(move)) return;
    const count = (this.#moveCounts.get(move.workloadId) ?? 0) + change;
    replace(this.#moveCounts, move.workloadId, count || undefined);
  }

  /** A move that has failed leaves the ledger, so the others of its plan carry the count. */
  #countFailures({ decisionId }: Move, planFailures: number | undefined): void {
    for (const move of this.moves.values())
      if (move.decisionId === decisionId) this.moves.set(move.id, { ...move, planFailures });
  }

  /** So that no other order takes these nodes for its own once this one has left the ledger. */
  #claim(claimant: Order, nodeIds: readonly string[]): void {
    for (const order of this.orders.values()) {
      if (order === claimant || order.poolId !== claimant.poolId) continue;
      const otherNodeIds = [...new Set([...order.otherNodeIds, ...nodeIds])];
      this.orders.set(order.id, { ...order, otherNodeIds });
    }
  }
}
