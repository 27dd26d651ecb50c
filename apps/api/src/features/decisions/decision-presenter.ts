import {
  objectiveValueOf,
  type ActionKind,
  type Placement,
  type PlaceResult,
  type Reservation,
} from '@berth/engine';
import { fields, MAX_NODES, parseInput, z } from '@berth/sdk';
import { Injectable } from '@nestjs/common';
import type { Principal } from '../../platform/access/principal.js';
import type { RequestContext } from '../../platform/graphql/context.js';
import {
  type Decision,
  type PlaceDecision,
  type PlanDecision,
} from '../../store/decision-record.js';
import { Database } from '../../store/postgres/database.js';
import { findActions } from '../../store/repositories/actions.js';
import { reservationView } from '../reservations/reservation.view.js';
import { ReservationsService } from '../reservations/reservations.service.js';
import { actionView, unstoredActionViews } from './action.view.js';
import { redact } from './redact.js';
import { Replayer } from './replayer.js';

const candidateCountSchema = fields.withDefault(z.int().min(0).max(MAX_NODES), 5);

/** A decision, with what is at hand when it has just been made and would otherwise be looked up. */
export interface Presentable {
  readonly decision: Decision;
  readonly result?: PlaceResult;
  readonly reservations?: readonly Reservation[];
  /** A replay gave it. */
  readonly unstored?: boolean;
}

/** Makes the GraphQL `Decision`. Fields that cost something are functions, run when asked for. */
@Injectable()
export class DecisionPresenter {
  constructor(
    private readonly database: Database,
    private readonly replayer: Replayer,
    private readonly reservations: ReservationsService,
  ) {}

  present(principal: Principal, given: Presentable) {
    const decision =
      given.decision.kind === 'PLACE' ? redact(principal, given.decision) : given.decision;
    const { name: strategy, version: strategyVersion, options } = decision.strategy;
    // Adding fields after a spread would give every reply a hidden class of its own, which lives long.
    return Object.assign({}, decision, decision.answer, {
      strategy,
      strategyVersion,
      options,
      ...(decision.kind === 'PLACE'
        ? this.#placements(decision, given)
        : this.#plan(decision, given)),
    });
  }

  #plan(decision: PlanDecision, { unstored }: Presentable) {
    let read: Promise<ReturnType<typeof actionView>[]> | undefined;
    const steps = () =>
      (read ??= unstored
        ? Promise.resolve(unstoredActionViews(decision))
        : findActions(this.database.sql, decision.actionIds).then((actions) =>
            actions.map((action) => actionView(action!)),
          ));
    const only = (kind: ActionKind) => async () =>
      (await steps()).filter((step) => step.kind === kind);
    const lists = {
      steps,
      migrations: only('MIGRATION'),
      removals: only('NODE_REMOVAL'),
      orders: only('NODE_ORDER'),
    };

    if (decision.kind === 'SCALE_IN') return { __typename: 'ScaleInDecision', ...lists };
    if (decision.kind === 'SCALE_OUT') return { __typename: 'ScaleOutDecision', ...lists };
    return {
      __typename: 'MigrationDecision',
      objective: decision.answer.objective === 'blended' ? 'BLENDED' : 'PER_RESOURCE',
      objectiveValue: objectiveValueOf(decision.answer),
      ...lists,
    };
  }

  #placements(decision: PlaceDecision, { result, reservations }: Presentable) {
    let rerun: Promise<PlaceResult | undefined> | undefined;
    const candidates = async (placement: Placement, args: { first?: number | null }) => {
      const first = parseInput(candidateCountSchema, args.first, 'first');
      const stored = placement.candidates;
      if (Math.min(first, placement.candidateCount) <= stored.length) return stored.slice(0, first);
      const ranking = result ?? (await (rerun ??= this.#rerun(decision)));
      return ranking?.candidates(placement.workload, first) ?? stored;
    };

    const reservation = async (position: number, { principal }: RequestContext) => {
      const [id, fresh] = [decision.reservationIds[position], reservations?.[position]];
      if (fresh) return reservationView({ clusterId: decision.clusterId, reservation: fresh });
      const stored = id === undefined ? undefined : await this.reservations.find(principal, id);
      return stored && reservationView(stored);
    };

    return {
      __typename: 'PlaceDecision',
      steps: [],
      otherClusters: decision.otherClusters ?? [],
      placements: decision.answer.placements.map((placement, position) =>
        Object.assign({}, placement, {
          fromNodeId: placement.existing?.alteration!.fromNodeId,
          candidates: (args: { first?: number | null }) => candidates(placement, args),
          reservation: (_: unknown, context: RequestContext) => reservation(position, context),
        }),
      ),
    };
  }

  /** Other code might rank otherwise, and its candidates would not be this decision's. */
  async #rerun(decision: Decision): Promise<PlaceResult | undefined> {
    if (this.replayer.codeOf(decision).status !== 'REPLAYED') return undefined;
    const { identical, result } = await this.replayer.replay(decision);
    return identical ? result : undefined;
  }
}
