import {
  nodeNameIn,
  objectiveValueOf,
  withNames,
  type Placement,
  type PlaceResult,
  type Reservation,
} from '@berth/engine';
import { fields, MAX_NODES, parseInput, z } from '@berth/sdk';
import { Injectable } from '@nestjs/common';
import type * as Schema from '../../generated/schema.js';
import type { Principal } from '../../platform/access/principal.js';
import type { RequestContext } from '../../platform/graphql/context.js';
import type { Decision, PlaceDecision, PlanDecision } from '../../store/decision-record.js';
import { Database } from '../../store/postgres/database.js';
import { actionsOf, findSteps } from '../../store/repositories/actions.js';
import {
  closedBy,
  HEADER_FIELDS,
  type DecisionHeader,
} from '../../store/repositories/decisions.js';
import { reservationView } from '../reservations/reservation.view.js';
import { ReservationsService } from '../reservations/reservations.service.js';
import { actionView, unstoredActionViews, type ActionView } from './action.view.js';
import { Evacuations } from './evacuations.js';
import { redact } from './redact.js';
import { Replayer } from './replayer.js';

const candidateCountSchema = fields.withDefault(z.int().min(0).max(MAX_NODES), 5);

const PLAN_STATES = { 'decision.executed': 'EXECUTED', 'decision.cancelled': 'CANCELLED' } as const;

/** A decision, with what is at hand when it has just been made and would otherwise be looked up. */
export interface Presentable<Kind extends Decision['kind'] = Decision['kind']> {
  readonly decision: Decision & { readonly kind: Kind };
  readonly result?: PlaceResult;
  readonly reservations?: readonly Reservation[];
  /** The plan has just been stored, so its actions are as it made them. */
  readonly isNew?: boolean;
  /** A replay gave it. */
  readonly unstored?: boolean;
}

type View<Name> = Extract<Schema.ResolversParentTypes['Decision' | 'Action'], { __typename: Name }>;

interface Views {
  PLACE: View<'PlaceDecision'>;
  REBALANCE: View<'MigrationDecision'>;
  EVACUATE: View<'MigrationDecision'>;
  MAINTAIN: View<'MaintenanceDecision'>;
  BALANCE_STORAGE: View<'StorageDecision'>;
  SCALE_IN: View<'ScaleInDecision'>;
  SCALE_OUT: View<'ScaleOutDecision'>;
  CONSOLIDATE: View<'ConsolidationDecision'>;
}

/** Does what a spread does. Fields after a spread would give each placement's reply a hidden class of its own. */
function overlay<Base, const Top>(base: Base, top: Top): Omit<Base, keyof Top> & Top {
  return Object.assign({}, base, top);
}

/** GraphQL takes any iterable for a list. A whole batch waits for one replay, and must not rank all its nodes at once afterwards. */
function whenRead<Item>(make: () => readonly Item[]): readonly Item[] {
  return { [Symbol.iterator]: () => make()[Symbol.iterator]() } as readonly Item[];
}

const TYPE_NAMES = {
  PLACE: 'PlaceDecision',
  REBALANCE: 'MigrationDecision',
  EVACUATE: 'MigrationDecision',
  MAINTAIN: 'MaintenanceDecision',
  BALANCE_STORAGE: 'StorageDecision',
  SCALE_IN: 'ScaleInDecision',
  SCALE_OUT: 'ScaleOutDecision',
  CONSOLIDATE: 'ConsolidationDecision',
} satisfies { [Kind in keyof Views]: Views[Kind]['__typename'] };

/** Whether a decision's header has all these fields. A tenant's summary is built from the placements. */
export function headerHas({ tenant }: Principal, asked: ReadonlySet<string>): boolean {
  if (tenant !== null && asked.has('summary')) return false;
  return [...asked].every((field) => field === '__typename' || HEADER_FIELDS.includes(field));
}

/** Use it only where `headerHas` all that is asked for. */
export function headerView(header: DecisionHeader) {
  return { ...header, __typename: TYPE_NAMES[header.kind] } as unknown as Views[Decision['kind']];
}

function commonFields({ strategy, answer: { outcome, summary, rejections } }: Decision) {
  const { name, version: strategyVersion, options } = strategy;
  return {
    strategy: name,
    strategyVersion,
    options,
    outcome,
    summary,
    rejections: () => rejections.map(withNames),
  };
}

/** Makes the GraphQL `Decision`. Fields that cost something are functions, run when asked for. */
@Injectable()
export class DecisionPresenter {
  constructor(
    private readonly database: Database,
    private readonly replayer: Replayer,
    private readonly reservations: ReservationsService,
    private readonly evacuations: Evacuations,
  ) {}

  present<Kind extends Decision['kind']>(principal: Principal, given: Presentable<Kind>) {
    const decision: Decision = given.decision;
    const view =
      decision.kind === 'PLACE'
        ? this.#placements(redact(principal, decision), given)
        : this.#plan(decision, given);
    return view as Views[Kind];
  }

  #plan(decision: PlanDecision, { unstored, isNew }: Presentable): Views[PlanDecision['kind']] {
    let read: Promise<ActionView[]> | undefined;
    const steps = () =>
      (read ??= unstored
        ? Promise.resolve(unstoredActionViews(decision))
        : isNew
          ? Promise.resolve(actionsOf(decision).map(actionView))
          : findSteps(this.database.sql, decision.actionIds).then((actions) =>
              actions.map(actionView),
            ));
    const only =
      <Name extends ActionView['__typename']>(name: Name) =>
      async () =>
        (await steps()).filter((step): step is View<Name> => step.__typename === name);
    const common = { ...decision, ...commonFields(decision), steps };
    const [migrations, removals, orders] = [
      only('Migration'),
      only('NodeRemoval'),
      only('NodeOrder'),
    ];

    const { kind, answer } = decision;
    if (kind === 'MAINTAIN')
      return {
        __typename: 'MaintenanceDecision',
        ...answer,
        ...common,
        blockers: answer.blockers.map(withNames),
        services: only('NodeService'),
        levelling: async () => (await only('Levelling')())[0],
        migrations,
      };
    if (kind === 'BALANCE_STORAGE')
      return {
        __typename: 'StorageDecision',
        ...answer,
        ...common,
        storages: () => answer.storages.map(withNames),
        stranded: answer.stranded.map(withNames),
        diskMoves: only('DiskMove'),
      };
    if (kind === 'SCALE_IN')
      return {
        __typename: 'ScaleInDecision',
        ...answer,
        ...common,
        unchecked: answer.unchecked.map(withNames),
        migrations,
        removals,
      };
    if (kind === 'CONSOLIDATE')
      return {
        __typename: 'ConsolidationDecision',
        ...answer,
        ...common,
        unchecked: answer.unchecked.map(withNames),
        unpriced: () => answer.unpriced.map(withNames),
        orders,
        migrations,
        removals,
      };
    if (kind === 'SCALE_OUT')
      return {
        __typename: 'ScaleOutDecision',
        ...answer,
        ...common,
        unchecked: answer.unchecked.map(withNames),
        setAside: answer.setAside.map(withNames),
        orders,
      };
    return {
      __typename: 'MigrationDecision',
      ...answer,
      ...common,
      peak: answer.peak && {
        ...answer.peak,
        before: withNames(answer.peak.before),
        after: withNames(answer.peak.after),
      },
      nodes: () => answer.nodes.map(withNames),
      stranded: answer.stranded.map(withNames),
      objective: answer.objective === 'blended' ? 'BLENDED' : 'PER_RESOURCE',
      objectiveValue: objectiveValueOf(answer),
      migrations,
      state: async () => {
        const closed = unstored ? null : await closedBy(this.database.sql, decision.id);
        return closed ? PLAN_STATES[closed] : 'OPEN';
      },
      evacuation: () =>
        kind === 'EVACUATE' && !unstored ? this.evacuations.now({ ...decision, answer }) : null,
    };
  }

  #placements(decision: PlaceDecision, { result, reservations }: Presentable): Views['PLACE'] {
    let rerun: Promise<PlaceResult | undefined> | undefined;
    const candidates = (placement: Placement, args: Schema.PlacementCandidatesArgs) => {
      const first = parseInput(candidateCountSchema, args.first, 'first');
      const stored = placement.candidates;
      if (Math.min(first, placement.candidateCount) <= stored.length)
        return stored.slice(0, first).map(withNames);
      const rankedBy = (ranking: PlaceResult | undefined) =>
        whenRead(() => (ranking?.candidates(placement.workload, first) ?? stored).map(withNames));
      return result ? rankedBy(result) : (rerun ??= this.#rerun(decision)).then(rankedBy);
    };

    const reservation = async (position: number, { principal }: RequestContext) => {
      const [id, fresh] = [decision.reservationIds[position], reservations?.[position]];
      if (fresh) return reservationView({ clusterId: decision.clusterId, reservation: fresh });
      return id === undefined ? undefined : this.reservations.find(principal, id);
    };

    return overlay(decision, {
      __typename: 'PlaceDecision',
      nearestMiss: decision.answer.nearestMiss && withNames(decision.answer.nearestMiss),
      steps: [],
      otherClusters: decision.otherClusters ?? [],
      otherClusterCount: decision.otherClusterCount ?? decision.otherClusters?.length ?? 0,
      placements: () =>
        decision.answer.placements.map((placement, position) =>
          overlay(placement, {
            nodeName: nodeNameIn(placement),
            templateNodeName: placement.templateNodeName ?? placement.templateNodeId,
            fromNodeId: placement.existing?.alteration!.fromNodeId,
            fromNodeName: placement.fromNodeName ?? placement.existing?.alteration!.fromNodeId,
            candidates: (args: Schema.PlacementCandidatesArgs) => candidates(placement, args),
            reservation: (_: unknown, context: RequestContext) => reservation(position, context),
          }),
        ),
      ...commonFields(decision),
    });
  }

  /** Another version of the strategy might rank differently, and its candidates would not be this decision's. */
  async #rerun(decision: Decision): Promise<PlaceResult | undefined> {
    if (this.replayer.codeOf(decision).status !== 'REPLAYED') return undefined;
    const { identical, result } = await this.replayer.replay(decision);
    return identical ? result : undefined;
  }
}
