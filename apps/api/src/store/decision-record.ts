import type {
  Choice,
  ClusterVerdict,
  ConsolidationAnswer,
  FailedStrategy,
  LedgerEvent,
  MaintenanceAnswer,
  MigrationAnswer,
  PlaceAnswer,
  Policy,
  ScaleInAnswer,
  ScaleOutAnswer,
  Step,
  StorageAnswer,
  TotalQuota,
} from '@berth/engine';

export interface CommonRecord {
  readonly id: string;

  readonly tenant: string | null;
  readonly parentId: string | null;
  readonly idempotencyKey: string | null;
  /** As the client sent it. */
  readonly request: unknown;
  readonly strategy: Choice;
  /** Given when `strategy` is the policy's fallback. */
  readonly failedStrategy?: FailedStrategy;
  readonly filters: readonly Choice[];
  readonly engineRevision: number;
  readonly policyHash: string;
  readonly snapshotHash: string;
  readonly observedAt: number;
}

/** A placement is made on the ledger as it stood at the entry before its own. */
export interface PlaceRecord extends CommonRecord {
  readonly kind: 'PLACE';
  readonly answer: PlaceAnswer;
  /** The quotas across clusters that bound it, with what was used elsewhere. Left out when none did. */
  readonly totalQuotas?: readonly TotalQuota[] | undefined;
  /** Given when a selector chose the cluster. */
  readonly otherClusters?: readonly ClusterVerdict[];
  /** How many other clusters lost. Given when `otherClusters` does not have them all. */
  readonly otherClusterCount?: number | undefined;
  /** The log entry holds this hash instead of `otherClusters`, unless 0.1.0 wrote it. */
  readonly otherClustersHash?: string;
  /** There is one for each placement, in the same order, or none if nothing was held. */
  readonly reservationIds: readonly string[];
  /** The holds are part of the decision's entry, since entries of their own would store a third more. */
  readonly holds: readonly LedgerEvent[];
}

export type Plan =
  | { readonly kind: 'REBALANCE' | 'EVACUATE'; readonly answer: MigrationAnswer }
  | { readonly kind: 'MAINTAIN'; readonly answer: MaintenanceAnswer }
  | { readonly kind: 'BALANCE_STORAGE'; readonly answer: StorageAnswer }
  | { readonly kind: 'CONSOLIDATE'; readonly answer: ConsolidationAnswer }
  | { readonly kind: 'SCALE_IN'; readonly answer: ScaleInAnswer }
  | { readonly kind: 'SCALE_OUT'; readonly answer: ScaleOutAnswer };

export type PlanRecord = CommonRecord &
  Plan & {
    /** A plan is made with no lock held, so the log may have gone on before it was stored. */
    readonly plannedOn: {
      readonly head: { readonly sequence: number; readonly hash: string };
      readonly at: number;
    };
    /** There is one for each of the plan's actions, in the same order. */
    readonly actionIds: readonly string[];
  };

/** The payload of a `decision.made` entry. With the snapshot and the log before it, it replays. */
export type DecisionRecord = PlaceRecord | PlanRecord;

/** What its log entry says of a decision, and the policy that its hash names. */
export interface Logged {
  readonly policy: Policy;
  readonly clusterId: string;
  readonly sequence: number;
  readonly createdAt: number;
  readonly actor: string;
}

export type PlaceDecision = PlaceRecord & Logged;
export type PlanDecision = PlanRecord & Logged;
export type Decision = PlaceDecision | PlanDecision;

/** A step as its action shows it: `after` has the ids of the actions that it waits for. */
export type PlannedAction = {
  [Kind in Step['kind']]: {
    readonly kind: Kind;
    readonly details: WithIds<Extract<Step, { kind: Kind }>['details']>;
  };
}[Step['kind']];
type WithIds<Details> = Omit<Details, 'after'> & { readonly after?: readonly string[] };
