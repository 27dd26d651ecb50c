// The public API of @berth/sdk. Written by npm run compat; do not edit.
/* oxlint-disable */

import { z } from 'zod';

export declare interface AffinityRule {
  readonly group: string;
  readonly mode: 'together' | 'apart';
  readonly scope: 'node' | 'zone';
  readonly strict: boolean;
  readonly outsider?: boolean;
}

export declare type Amounts = Readonly<Record<string, number>>;

declare const amounts: z.ZodPipe<
  z.ZodOptional<
    z.ZodNullable<
      z.ZodType<
        Readonly<Record<string, number>>,
        unknown,
        z.core.$ZodTypeInternals<Readonly<Record<string, number>>, unknown>
      >
    >
  >,
  z.ZodTransform<
    Readonly<Record<string, number>>,
    Readonly<Record<string, number>> | null | undefined
  >
>;

export declare function badInput(field: string, problem: string): BerthError;

export declare class BerthError extends Error {
  readonly code: ErrorCode;
  readonly field?: string | undefined;
  readonly name = 'BerthError';
  constructor(code: ErrorCode, message: string, field?: string | undefined, options?: ErrorOptions);
  get retryable(): boolean;
}

export declare type Change =
  | {
      readonly type: 'place';
      readonly workload: WorkloadSpec;
      readonly node: number;
    }
  | {
      readonly type: 'move';
      readonly workload: number;
      readonly node: number;
    };

export declare interface ClusterView {
  readonly now: number;
  readonly snapshot: Snapshot;
  readonly nodes: NodeColumns;
  readonly whatIf: WhatIf;
}

export declare type Column = ArrayLike<number> & Iterable<number>;

export declare function compareIds(a: string, b: string): number;

export declare interface Connection {
  read?(signal: AbortSignal): Promise<Reading>;
  survey?(signal: AbortSignal): Promise<void>;
  check?(signal: AbortSignal): Promise<readonly Finding[]>;
  readonly migrator?: Migrator;
  readonly drainer?: Drainer;
  readonly scaler?: Scaler;
  close?(): Promise<void>;
}

export declare interface Connector<Options = unknown> extends Extension<Options> {
  connect(options: Options, context: ConnectorContext): Connection | Promise<Connection>;
  policy?(options: Options): Readonly<Record<string, Readonly<Record<string, unknown>>>>;
  importDocument?(document: unknown): Reading | undefined;
}

export declare interface ConnectorContext {
  readonly clusterId: string;
  resolvePath(path: string): string;
  readDocument(path: string): Promise<unknown>;
}

export declare class ConnectorError extends Error {
  readonly problem: string;
  readonly fix?: string | undefined;
  readonly name = 'ConnectorError';
  constructor(problem: string, fix?: string | undefined);
}

export declare interface Constraints {
  readonly extra: Amounts;
  readonly nodeSelector: Labels;
  readonly nodeAffinity: readonly NodeTerm[];
  readonly tolerations: readonly Toleration[];
  readonly affinity: readonly AffinityRule[];
}

export declare function defineConnector<Options>(connector: Connector<Options>): Connector<Options>;

export declare function defineFilter<Options>(filter: Filter<Options>): Filter<Options>;

export declare function definePlugin(plugin: Plugin): Plugin;

export declare function defineStrategy<Options>(strategy: Strategy<Options>): Strategy<Options>;

export declare interface Demand {
  readonly names: readonly string[];
  readonly needs: readonly number[];
  readonly onNode: Tags;
  readonly inZone: Tags;
}

export declare function describeTaint({ key, value, effect }: Taint): string;

export declare interface Disk {
  readonly sizeGiB: number;
  readonly storage?: string;
  readonly storageSelector?: Labels;
}

export declare interface Drainer {
  cordon(
    order: DrainOrder,
    signal: AbortSignal,
  ): Promise<
    | {
        readonly refused: string;
      }
    | undefined
  >;
  drain(
    order: DrainOrder,
    signal: AbortSignal,
  ): Promise<
    | {
        readonly refused: string;
      }
    | undefined
  >;
  progress(order: DrainOrder, signal: AbortSignal): Promise<DrainProgress>;
  restore(
    order: DrainOrder,
    signal: AbortSignal,
  ): Promise<{
    readonly undid: DrainRequest;
  } | void>;
  purge?(order: DrainOrder, signal: AbortSignal): Promise<boolean>;
}

export declare interface DrainOrder {
  readonly nodeId: string;
  readonly decisionId: string;
  readonly wasCordoned: boolean;
  readonly requireFit: boolean;
  readonly unanswered?: readonly DrainRequest[];
  readonly wasRestored?: boolean;
}

export declare type DrainProgress =
  | {
      readonly state: 'draining';
      readonly waitingFor?: string;
    }
  | {
      readonly state: 'drained';
      readonly note?: string;
    }
  | {
      readonly state: 'failed';
      readonly reason: string;
    }
  | {
      readonly state: 'absent';
    };

export declare type DrainRequest = 'cordon' | 'drain';

export declare type ErrorCode =
  | 'BAD_USER_INPUT'
  | 'UNAUTHENTICATED'
  | 'FORBIDDEN'
  | 'NOT_FOUND'
  | 'CONFLICT'
  | 'IDEMPOTENCY_CONFLICT'
  | 'STRATEGY_FAILED'
  | 'STALE_SNAPSHOT'
  | 'DATABASE_UNAVAILABLE'
  | 'OVERLOADED';

export declare function excerpt(
  text: string,
  secrets: readonly (string | undefined)[],
  maxLength?: number,
): string;

export declare interface Exclusion {
  readonly nodeIds: readonly string[];
  readonly reason: string;
}

export declare interface Extension<Options = unknown> {
  readonly name: string;
  readonly description?: string;
  readonly options?: z.ZodType<Options>;
}

export declare namespace fields {
  export {
    optional,
    withDefault,
    list,
    unorderedList,
    keyword,
    uniqueBy,
    text,
    identifier,
    note,
    size,
    labels,
    amounts,
  };
}

export declare interface Filter<Options = unknown> extends Extension<Options> {
  filter(view: ClusterView, workload: WorkloadSpec, options: Options): FilterVerdict;
}

export declare interface FilterVerdict {
  readonly allowed: ArrayLike<number | boolean>;
  readonly reason: string;
}

export declare interface Finding {
  readonly level: 'ok' | 'warning' | 'error';
  readonly message: string;
  readonly fix?: string;
}

export declare interface Flavor {
  readonly id: string;
  readonly zone?: string;
  readonly priority: number;
  readonly cpuCores: number;
  readonly memoryMiB: number;
  readonly extra: Amounts;
  readonly maxWorkloads: number;
  readonly maxNodes?: number;
  readonly machine?: {
    readonly cpuCores: number;
    readonly memoryMiB: number;
  };
  readonly targetNodes?: number;
  readonly labels: Labels;
  readonly taints: readonly Taint[];
  readonly unavailable?: string;
}

export declare type FlavorInput = Requiring<Flavor, 'id' | 'cpuCores' | 'memoryMiB'>;

export declare interface FlavorOffer {
  readonly pool: number;
  readonly flavor: number;
  readonly zone: number;
  readonly room: number;
  readonly capacity: readonly number[];
  readonly takes: Column;
}

declare const identifier: z.ZodPreprocess<z.ZodString, unknown>;

export declare interface Inventory {
  readonly nodes?: readonly NodeInput[];
  readonly storages?: readonly StorageInput[];
  readonly templates?: readonly TemplateInput[];
  readonly workloads?: readonly WorkloadInput[];
  readonly pools?: readonly PoolInput[];
  readonly pending?: readonly (WorkloadSpecInput & Pick<PendingWorkload, 'tenant'>)[];
}

declare function keyword<const Value extends string>(
  ...values: [Value, ...Value[]]
): z.ZodPreprocess<
  z.ZodEnum<
    {
      [k in Value]: k;
    } extends infer T
      ? {
          [k in keyof T]: T[k];
        }
      : never
  >,
  unknown
>;

export declare function labelOf(labels: Labels, key: string): string | undefined;

export declare type Labels = Readonly<Record<string, string>>;

declare const labels: z.ZodPipe<
  z.ZodOptional<
    z.ZodNullable<
      z.ZodType<
        Readonly<Record<string, string>>,
        unknown,
        z.core.$ZodTypeInternals<Readonly<Record<string, string>>, unknown>
      >
    >
  >,
  z.ZodTransform<
    Readonly<Record<string, string>>,
    Readonly<Record<string, string>> | null | undefined
  >
>;

declare function list<Item>(
  item: z.ZodType<Item>,
  maxLength: number,
): z.ZodPipe<
  z.ZodOptional<
    z.ZodNullable<
      z.ZodType<readonly Item[], unknown, z.core.$ZodTypeInternals<readonly Item[], unknown>>
    >
  >,
  z.ZodTransform<readonly Item[], readonly Item[] | null | undefined>
>;

export declare interface Loads {
  readonly counted: Column;
  readonly cpuCores: Column;
  readonly memoryMiB: Column;
}

export declare function matchesAffinity(terms: readonly NodeTerm[], labels: Labels): boolean;

export declare const MAX_NODES = 10000;

export declare const MAX_WORKLOADS = 200000;

export declare interface Measure extends ResourceWeights {
  readonly objective: 'blended' | 'per-resource';
}

export declare function messageOf(error: unknown): string;

export declare interface MigrateRequest {
  readonly movables: Movables;
  readonly loads: Loads;
  readonly maxMigrations: number;
  readonly required: boolean;
}

export declare interface MigrationOrder {
  readonly workloadId: string;
  readonly kind: WorkloadKind;
  readonly fromNodeId: string;
  readonly toNodeId: string;
  readonly wasRunning: boolean;
  readonly restartContainers: boolean;
  readonly copyLocalDisks: boolean;
}

export declare interface MigrationPlan {
  readonly moves: readonly {
    readonly workload: number;
    readonly node: number;
  }[];
}

export declare type MigrationProgress =
  | {
      readonly state: 'running';
      readonly handle?: string;
    }
  | {
      readonly state: 'succeeded';
      readonly note?: string;
    }
  | {
      readonly state: 'failed';
      readonly reason: string;
      readonly uncertain: boolean;
      readonly leftDown?: boolean;
    }
  | {
      readonly state: 'absent';
    };

export declare interface MigrationRequest {
  readonly requestedAt: number;
  readonly handle?: string;
}

export declare interface Migrator {
  obstacle(order: MigrationOrder, signal: AbortSignal): Promise<string | undefined>;
  start(
    order: MigrationOrder,
    signal: AbortSignal,
  ): Promise<
    | {
        readonly handle: string;
      }
    | {
        readonly refused: string;
      }
  >;
  progress(
    order: MigrationOrder,
    request: MigrationRequest,
    signal: AbortSignal,
  ): Promise<MigrationProgress>;
}

export declare interface Mismatch {
  readonly code: 'NODE_SELECTOR' | 'NODE_AFFINITY' | 'TAINT';
  readonly problem: string;
}

export declare function mismatch(
  { nodeSelector, nodeAffinity, tolerations }: Omit<Constraints, 'extra' | 'affinity'>,
  {
    labels,
    taints,
  }: {
    readonly labels: Labels;
    readonly taints: readonly Taint[];
  },
): Mismatch | undefined;

export declare interface Movables {
  readonly workload: Column;
  readonly node: Column;
  readonly migrations: Column;
  readonly cpuCores: Column;
  readonly memoryMiB: Column;
  readonly costGiB: Column;
}

export declare interface Node {
  readonly id: string;
  readonly status: NodeStatus;
  readonly statusReason?: string;
  readonly cpuCores: number | null;
  readonly memoryMiB: number | null;
  readonly usedCpuCores: number | null;
  readonly usedMemoryMiB: number | null;
  readonly extra: Amounts;
  readonly maxWorkloads?: number;
  readonly zone?: string;
  readonly poolId?: string;
  readonly flavorId?: string;
  readonly createIndex: number;
  readonly protected: boolean;
  readonly refillWarning?: string;
  readonly labels: Labels;
  readonly taints: readonly Taint[];
}

export declare interface NodeColumns {
  readonly ready: Column;
  readonly cpuCores: Column;
  readonly memoryMiB: Column;
  readonly usedCpuCores: Column;
  readonly usedMemoryMiB: Column;
  readonly allocatedCpuCores: Column;
  readonly allocatedMemoryMiB: Column;
}

export declare type NodeInput = Requiring<Node, 'id' | 'cpuCores' | 'memoryMiB'>;

export declare interface NodeOrders {
  readonly orders: readonly {
    readonly offer: number;
    readonly packing: readonly (readonly number[])[];
    readonly rationale: string;
  }[];
  readonly passedOver?: readonly {
    readonly offer: number;
    readonly code: string;
    readonly reason: string;
  }[];
}

export declare type NodeStatus = 'ready' | 'joining' | 'cordoned' | 'draining' | 'offline';

export declare interface NodeTerm {
  readonly matchExpressions: readonly Requirement[];
}

export declare interface NodeVerdict {
  readonly node: number;
  readonly reason: string;
  readonly score?: number;
}

declare const note: z.ZodString;

declare function optional<Output>(
  schema: z.ZodType<Output>,
): z.ZodOptional<
  z.ZodPipe<
    z.ZodNullable<z.ZodType<Output, unknown, z.core.$ZodTypeInternals<Output, unknown>>>,
    z.ZodTransform<Awaited<NonNullable<Output>> | undefined, Output | null>
  >
>;

export declare const PACKING_SLACK = 1e-7;

export declare function parseInput<Output>(
  schema: z.ZodType<Output>,
  value: unknown,
  root?: string,
): Output;

export declare function parseInventory(inventory: unknown, root?: string): Snapshot;

export declare function parseUnquoted<Output>(
  schema: z.ZodType<Output>,
  value: unknown,
  context?: z.core.ParseContext<z.core.$ZodIssue>,
): {
  input: unknown;
  result: z.ZodSafeParseResult<Output>;
};

export declare interface PendingWorkload extends WorkloadSpec {
  readonly tenant?: string;
}

export declare const pendingWorkloadSchema: z.ZodType<PendingWorkload>;

export declare interface PlaceRequest {
  readonly workload: WorkloadSpec;
  readonly candidates: Column;
  readonly freeStorage?: Column;
}

export declare interface Plugin {
  readonly name: string;
  readonly version: string;
  readonly sdk: string;
  readonly strategies?: readonly Strategy[];
  readonly filters?: readonly Filter[];
  readonly connectors?: readonly Connector[];
}

export declare type PluginFactory = (sdk: 'this module') => Plugin;

export declare interface Pool {
  readonly id: string;
  readonly priority: number;
  readonly minNodes: number;
  readonly maxNodes?: number;
  readonly labels: Labels;
  readonly taints: readonly Taint[];
  readonly flavors: readonly Flavor[];
}

export declare type PoolInput = Requiring<Omit<Pool, 'flavors'>, 'id'> & {
  readonly flavors?: readonly FlavorInput[];
};

export declare type Question = keyof Questions;

export declare const QUESTIONS: readonly Question[];

export declare interface Questions {
  place: {
    request: PlaceRequest;
    answer: Ranking;
  };
  migrate: {
    request: MigrateRequest;
    answer: MigrationPlan;
  };
  scaleIn: {
    request: ScaleInRequest;
    answer: RemovalOrder;
  };
  scaleOut: {
    request: ScaleOutRequest;
    answer: NodeOrders;
  };
}

export declare interface Ranking {
  readonly scores: ArrayLike<number>;
  readonly terms?: readonly ScoreTerm[];
}

export declare interface Reading {
  readonly inventory: Inventory;
  readonly warnings?: readonly string[];
}

export declare function redact(text: string, secrets: readonly (string | undefined)[]): string;

export declare const REDACTED = '[redacted]';

export declare interface RemovalOrder {
  readonly nodes: readonly NodeVerdict[];
  readonly kept?: readonly NodeVerdict[];
}

export declare interface Requirement {
  readonly key: string;
  readonly operator: 'In' | 'NotIn' | 'Exists' | 'DoesNotExist' | 'Gt' | 'Lt';
  readonly values: readonly string[];
}

declare type Requiring<T, Keys extends keyof T> = Pick<T, Keys> & Partial<T>;

export declare interface ResourceWeights {
  readonly cpuWeight: number;
  readonly memoryWeight: number;
}

export declare interface ScaleInRequest {
  readonly candidates: Column;
  readonly workloads: readonly (readonly number[])[];
  readonly count: number;
}

export declare interface ScaleOrder {
  readonly poolId: string;
  readonly flavorId: string;
  readonly zone?: string;
  readonly count: number;
  readonly expiresAt?: number;
  readonly isLatest?: boolean;
}

export declare interface ScaleOutRequest {
  readonly resources: readonly string[];
  readonly demands: readonly Demand[];
  readonly offers: readonly FlavorOffer[];
  readonly poolRoom: Column;
  readonly nodesInZone: Column;
  readonly fallbackPool?: number;
}

export declare type ScaleProgress =
  | {
      readonly state: 'ordered';
    }
  | {
      readonly state: 'absent';
    }
  | ({
      readonly state: 'failed';
      readonly delivered: number;
    } & ScaleRefusal);

export declare interface Scaler {
  prepare(
    order: ScaleOrder,
    signal: AbortSignal,
  ): Promise<
    | {
        readonly ticket: string;
      }
    | ScaleRefusal
  >;
  send(order: ScaleOrder, ticket: string, signal: AbortSignal): Promise<ScaleRefusal | undefined>;
  progress(order: ScaleOrder, ticket: string, signal: AbortSignal): Promise<ScaleProgress>;
}

export declare interface ScaleRefusal {
  readonly refused: string;
  readonly outOfCapacity: boolean;
  readonly delivered?: number;
  readonly halt?: boolean;
}

export declare interface ScoreTerm {
  readonly name: string;
  readonly weight: number;
  readonly values: ArrayLike<number>;
  readonly points: ArrayLike<number>;
}

export declare const SDK_VERSION: string;

export declare class Secret {
  #private;
  constructor(value: string);
  reveal(): string;
  toString(): string;
  toJSON(): string;
}

export declare function secret(text?: z.ZodType<string>): z.ZodType<Secret>;

declare const size: z.ZodNumber;

export declare interface Snapshot {
  readonly nodes: readonly Node[];
  readonly storages: readonly Storage[];
  readonly templates: readonly Template[];
  readonly workloads: readonly Workload[];
  readonly pools: readonly Pool[];
  readonly pending: readonly PendingWorkload[];
}

export declare interface Storage {
  readonly id: string;
  readonly nodeIds: readonly string[];
  readonly shared: boolean;
  readonly totalGiB: number | null;
  readonly usedGiB: number | null;
  readonly accepts: readonly WorkloadKind[];
  readonly labels: Labels;
  readonly thin: boolean;
  readonly allocatedGiB?: number;
}

export declare type StorageInput = Requiring<Omit<Storage, 'allocatedGiB'>, 'id' | 'totalGiB'> & {
  readonly allocatedGiB?: number | null;
};

export declare interface Strategy<Options = unknown> extends Extension<Options> {
  readonly relativeScores?: boolean;
  place?(view: ClusterView, request: PlaceRequest, options: Options): Ranking;
  migrate?(view: ClusterView, request: MigrateRequest, options: Options): MigrationPlan;
  measure?(options: Options): Measure;
  scaleIn?(view: ClusterView, request: ScaleInRequest, options: Options): RemovalOrder;
  scaleOut?(view: ClusterView, request: ScaleOutRequest, options: Options): NodeOrders;
}

export declare interface Tags {
  readonly bears: readonly number[];
  readonly avoids: readonly number[];
}

export declare interface Taint {
  readonly key: string;
  readonly value: string;
  readonly effect: TaintEffect;
}

export declare type TaintEffect = 'NoSchedule' | 'PreferNoSchedule' | 'NoExecute';

export declare const taintsSchema: z.ZodPipe<
  z.ZodOptional<
    z.ZodNullable<
      z.ZodType<
        readonly {
          key: string;
          value: string;
          effect: 'NoExecute' | 'NoSchedule' | 'PreferNoSchedule';
        }[],
        unknown,
        z.core.$ZodTypeInternals<
          readonly {
            key: string;
            value: string;
            effect: 'NoExecute' | 'NoSchedule' | 'PreferNoSchedule';
          }[],
          unknown
        >
      >
    >
  >,
  z.ZodTransform<
    readonly {
      key: string;
      value: string;
      effect: 'NoExecute' | 'NoSchedule' | 'PreferNoSchedule';
    }[],
    | readonly {
        key: string;
        value: string;
        effect: 'NoExecute' | 'NoSchedule' | 'PreferNoSchedule';
      }[]
    | null
    | undefined
  >
>;

export declare interface Template {
  readonly id: string;
  readonly name?: string;
  readonly nodeIds: readonly string[];
  readonly sourceNodeId?: string;
  readonly storageIds?: readonly string[];
}

export declare type TemplateInput = Requiring<Template, 'id'>;

declare const text: z.ZodPreprocess<z.ZodString, unknown>;

export declare const TIE_TOLERANCE = 1e-12;

export declare function tolerates(
  { key, operator, value, effect }: Toleration,
  taint: Taint,
): boolean;

export declare interface Toleration {
  readonly key?: string;
  readonly operator: 'Equal' | 'Exists';
  readonly value: string;
  readonly effect?: TaintEffect;
}

declare function uniqueBy<Item>(
  field: keyof Item & string,
  keyOf?: (item: Item) => string,
): (items: readonly Item[], context: z.RefinementCtx) => void;

export declare function unmetLabel(
  wanted: readonly (readonly [key: string, value: string])[],
  labels: Labels,
): readonly [key: string, value: string] | undefined;

declare function unorderedList<Item>(
  item: z.ZodType<Item>,
  maxLength: number,
): z.ZodPipe<
  z.ZodOptional<
    z.ZodNullable<
      z.ZodType<readonly Item[], unknown, z.core.$ZodTypeInternals<readonly Item[], unknown>>
    >
  >,
  z.ZodTransform<readonly Item[], readonly Item[] | null | undefined>
>;

export declare function weight(
  defaultValue: number,
  description: string,
): z.ZodDefault<z.ZodNumber>;

export declare function weights<Shape extends Record<string, ReturnType<typeof weight>>>(
  shape: Shape,
): z.ZodObject<
  {
    -readonly [P in keyof Shape]: Shape[P];
  },
  z.core.$strict
>;

export declare interface WhatIf {
  fits(change: Change): boolean;
  targets(workload: number): Column;
  apply(change: Change): void;
  undo(): void;
}

declare function withDefault<Output>(
  schema: z.ZodType<Output>,
  fallback: NoInfer<Output>,
): z.ZodPipe<
  z.ZodOptional<
    z.ZodNullable<z.ZodType<Output, unknown, z.core.$ZodTypeInternals<Output, unknown>>>
  >,
  z.ZodTransform<Awaited<Output>, Output | null | undefined>
>;

export declare interface Workload extends Omit<WorkloadSpec, 'cpuCores' | 'memoryMiB'> {
  readonly id: string;
  readonly uid?: string;
  readonly nodeId: string;
  readonly state: WorkloadState;
  readonly tenant?: string;
  readonly cpuCores: number | null;
  readonly memoryMiB: number | null;
  readonly usedCpuCores: number | null;
  readonly usedMemoryMiB: number | null;
  readonly system: boolean;
  readonly stopping: boolean;
  readonly pinned: boolean;
  readonly lock?: string;
  readonly balancedBy?: string;
  readonly portableCpu: boolean;
  readonly excluded?: readonly Exclusion[];
  readonly replicaNodeIds?: readonly string[];
  readonly underreportsMemory?: boolean;
}

export declare type WorkloadInput = Requiring<Workload, 'id' | 'nodeId' | 'cpuCores' | 'memoryMiB'>;

export declare type WorkloadKind = 'vm' | 'container';

export declare interface WorkloadSpec extends Constraints {
  readonly name: string;
  readonly kind: WorkloadKind;
  readonly cpuCores: number;
  readonly memoryMiB: number;
  readonly disks: readonly Disk[];
  readonly template?: string;
  readonly clone?: 'full' | 'linked';
  readonly labels: Labels;
  readonly unchecked?: readonly string[];
}

export declare const workloadSpecFields: {
  name: z.ZodPreprocess<z.ZodString, unknown>;
  kind: z.ZodPipe<
    z.ZodOptional<
      z.ZodNullable<
        z.ZodType<
          'container' | 'vm',
          unknown,
          z.core.$ZodTypeInternals<'container' | 'vm', unknown>
        >
      >
    >,
    z.ZodTransform<'container' | 'vm', 'container' | 'vm' | null | undefined>
  >;
  cpuCores: z.ZodNumber;
  memoryMiB: z.ZodNumber;
  disks: z.ZodPipe<
    z.ZodOptional<
      z.ZodNullable<
        z.ZodType<
          readonly {
            sizeGiB: number;
            storage?: string | undefined;
            storageSelector?: Readonly<Record<string, string>> | undefined;
          }[],
          unknown,
          z.core.$ZodTypeInternals<
            readonly {
              sizeGiB: number;
              storage?: string | undefined;
              storageSelector?: Readonly<Record<string, string>> | undefined;
            }[],
            unknown
          >
        >
      >
    >,
    z.ZodTransform<
      readonly {
        sizeGiB: number;
        storage?: string | undefined;
        storageSelector?: Readonly<Record<string, string>> | undefined;
      }[],
      | readonly {
          sizeGiB: number;
          storage?: string | undefined;
          storageSelector?: Readonly<Record<string, string>> | undefined;
        }[]
      | null
      | undefined
    >
  >;
  extra: z.ZodPipe<
    z.ZodOptional<
      z.ZodNullable<
        z.ZodType<
          Readonly<Record<string, number>>,
          unknown,
          z.core.$ZodTypeInternals<Readonly<Record<string, number>>, unknown>
        >
      >
    >,
    z.ZodTransform<
      Readonly<Record<string, number>>,
      Readonly<Record<string, number>> | null | undefined
    >
  >;
  template: z.ZodOptional<
    z.ZodPipe<
      z.ZodNullable<z.ZodType<string, unknown, z.core.$ZodTypeInternals<string, unknown>>>,
      z.ZodTransform<string | undefined, string | null>
    >
  >;
  clone: z.ZodOptional<
    z.ZodPipe<
      z.ZodNullable<
        z.ZodType<'full' | 'linked', unknown, z.core.$ZodTypeInternals<'full' | 'linked', unknown>>
      >,
      z.ZodTransform<NonNullable<'full' | 'linked'> | undefined, 'full' | 'linked' | null>
    >
  >;
  labels: z.ZodPipe<
    z.ZodOptional<
      z.ZodNullable<
        z.ZodType<
          Readonly<Record<string, string>>,
          unknown,
          z.core.$ZodTypeInternals<Readonly<Record<string, string>>, unknown>
        >
      >
    >,
    z.ZodTransform<
      Readonly<Record<string, string>>,
      Readonly<Record<string, string>> | null | undefined
    >
  >;
  nodeSelector: z.ZodPipe<
    z.ZodOptional<
      z.ZodNullable<
        z.ZodType<
          Readonly<Record<string, string>>,
          unknown,
          z.core.$ZodTypeInternals<Readonly<Record<string, string>>, unknown>
        >
      >
    >,
    z.ZodTransform<
      Readonly<Record<string, string>>,
      Readonly<Record<string, string>> | null | undefined
    >
  >;
  nodeAffinity: z.ZodPipe<
    z.ZodOptional<
      z.ZodNullable<
        z.ZodType<
          readonly {
            matchExpressions: readonly {
              key: string;
              operator: 'DoesNotExist' | 'Exists' | 'Gt' | 'In' | 'Lt' | 'NotIn';
              values: readonly string[];
            }[];
          }[],
          unknown,
          z.core.$ZodTypeInternals<
            readonly {
              matchExpressions: readonly {
                key: string;
                operator: 'DoesNotExist' | 'Exists' | 'Gt' | 'In' | 'Lt' | 'NotIn';
                values: readonly string[];
              }[];
            }[],
            unknown
          >
        >
      >
    >,
    z.ZodTransform<
      readonly {
        matchExpressions: readonly {
          key: string;
          operator: 'DoesNotExist' | 'Exists' | 'Gt' | 'In' | 'Lt' | 'NotIn';
          values: readonly string[];
        }[];
      }[],
      | readonly {
          matchExpressions: readonly {
            key: string;
            operator: 'DoesNotExist' | 'Exists' | 'Gt' | 'In' | 'Lt' | 'NotIn';
            values: readonly string[];
          }[];
        }[]
      | null
      | undefined
    >
  >;
  tolerations: z.ZodPipe<
    z.ZodOptional<
      z.ZodNullable<
        z.ZodType<
          readonly {
            key?: string | undefined;
            value: string;
            effect?: NonNullable<'NoExecute' | 'NoSchedule' | 'PreferNoSchedule'> | undefined;
            operator: NonNullable<'Equal' | 'Exists'>;
          }[],
          unknown,
          z.core.$ZodTypeInternals<
            readonly {
              key?: string | undefined;
              value: string;
              effect?: NonNullable<'NoExecute' | 'NoSchedule' | 'PreferNoSchedule'> | undefined;
              operator: NonNullable<'Equal' | 'Exists'>;
            }[],
            unknown
          >
        >
      >
    >,
    z.ZodTransform<
      readonly {
        key?: string | undefined;
        value: string;
        effect?: NonNullable<'NoExecute' | 'NoSchedule' | 'PreferNoSchedule'> | undefined;
        operator: NonNullable<'Equal' | 'Exists'>;
      }[],
      | readonly {
          key?: string | undefined;
          value: string;
          effect?: NonNullable<'NoExecute' | 'NoSchedule' | 'PreferNoSchedule'> | undefined;
          operator: NonNullable<'Equal' | 'Exists'>;
        }[]
      | null
      | undefined
    >
  >;
  affinity: z.ZodPipe<
    z.ZodOptional<
      z.ZodNullable<
        z.ZodType<
          readonly {
            group: string;
            mode: 'apart' | 'together';
            scope: 'node' | 'zone';
            strict: boolean;
            outsider?: boolean | undefined;
          }[],
          unknown,
          z.core.$ZodTypeInternals<
            readonly {
              group: string;
              mode: 'apart' | 'together';
              scope: 'node' | 'zone';
              strict: boolean;
              outsider?: boolean | undefined;
            }[],
            unknown
          >
        >
      >
    >,
    z.ZodTransform<
      readonly {
        group: string;
        mode: 'apart' | 'together';
        scope: 'node' | 'zone';
        strict: boolean;
        outsider?: boolean | undefined;
      }[],
      | readonly {
          group: string;
          mode: 'apart' | 'together';
          scope: 'node' | 'zone';
          strict: boolean;
          outsider?: boolean | undefined;
        }[]
      | null
      | undefined
    >
  >;
  unchecked: z.ZodOptional<
    z.ZodPipe<
      z.ZodNullable<
        z.ZodType<readonly string[], unknown, z.core.$ZodTypeInternals<readonly string[], unknown>>
      >,
      z.ZodTransform<readonly string[] | undefined, readonly string[] | null>
    >
  >;
};

export declare type WorkloadSpecInput = Requiring<WorkloadSpec, 'name' | 'cpuCores' | 'memoryMiB'>;

export declare const workloadSpecSchema: z.ZodType<WorkloadSpec>;

export declare type WorkloadState = 'running' | 'pending' | 'stopped' | 'finished';

export { z };

export {};
