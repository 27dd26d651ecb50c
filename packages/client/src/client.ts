import type * as Schema from './generated/schema.js';
import { send } from './http.js';
import { mutationOf, operationOf, type Call } from './operation.js';
import { settingsOf, targetOf, type CallOptions, type ClientOptions } from './options.js';
import type { Known, Selected } from './selection.js';
import { stream, type SubscribeOptions } from './socket.js';

const RESERVATION = { __scalar: true } as const;

const PLACE_DECISION = {
  id: true,
  clusterId: true,
  tenant: true,
  outcome: true,
  summary: true,
  nearestMiss: { __scalar: true },
  rejections: { __scalar: true },
  otherClusters: { __scalar: true },
  placements: { __scalar: true, disks: { __scalar: true }, reservation: RESERVATION },
} as const;

const LEDGER_ENTRY = { __scalar: true, reservation: RESERVATION } as const;

export type PlaceResult = Selected<Schema.PlaceDecision, typeof PLACE_DECISION>;
export type ReservationResult = Selected<Schema.Reservation, typeof RESERVATION>;
export type LedgerResult = Selected<Schema.LedgerEntry, typeof LEDGER_ENTRY>[];

type ArgumentsOf<Name extends keyof Schema.MutationGenqlSelection> =
  NonNullable<Schema.MutationGenqlSelection[Name]> extends { __args: infer Given } ? Given : never;

export interface RequestOptions extends CallOptions {
  /** Sending it twice does no harm, so it may be retried. Default false. */
  readonly repeatable?: boolean;
}

/** Every call throws a `BerthClientError` when the server refuses it or does not answer. */
export interface BerthClient {
  /** @example berth.query({ cluster: { __args: { id: 'lab' }, nodes: { id: true } } }) */
  query<Fields extends Schema.QueryGenqlSelection>(
    selection: Fields & Known<Fields, Schema.QueryGenqlSelection>,
    options?: CallOptions,
  ): Promise<Selected<Schema.Query, Fields>>;

  /** Retried only when it selects one mutation, which takes a key or is safe to repeat. */
  mutate<Fields extends Schema.MutationGenqlSelection>(
    selection: Fields & Known<Fields, Schema.MutationGenqlSelection>,
    options?: CallOptions,
  ): Promise<Selected<Schema.Mutation, Fields>>;

  /** Connects when first read, and reconnects. Leave the loop or abort to end it. */
  subscribe<Fields extends Schema.SubscriptionGenqlSelection>(
    selection: Fields & Known<Fields, Schema.SubscriptionGenqlSelection>,
    options?: SubscribeOptions,
  ): AsyncGenerator<Selected<Schema.Subscription, Fields>, void>;

  /** Sends GraphQL text as it is, for what a selection cannot say, such as aliases. */
  request<Data = unknown>(
    query: string,
    variables?: object,
    options?: RequestOptions,
  ): Promise<Data>;

  /**
   * Chooses nodes and holds their capacity; with `existingId`, that of a resize or a start.
   * Not fitting is no error: check `outcome`.
   */
  place(input: Schema.PlaceInput, options?: CallOptions): Promise<PlaceResult>;

  /** The workload was created or changed, under `workloadId` in the backend. */
  confirm(
    input: ArgumentsOf<'confirmReservation'>,
    options?: CallOptions,
  ): Promise<ReservationResult>;

  /** Keeps the capacity for `ttlSeconds` from now. */
  extend(
    input: ArgumentsOf<'extendReservation'>,
    options?: CallOptions,
  ): Promise<ReservationResult>;

  /** The workload was not created or changed. */
  release(
    input: ArgumentsOf<'releaseReservation'>,
    options?: CallOptions,
  ): Promise<ReservationResult>;

  /**
   * The workload was deleted. Give its `name`, so that a late retry spares the id's next holder.
   * It gives nothing: after a lost reply, the server's answer would be about the second try.
   */
  forget(input: ArgumentsOf<'forgetWorkload'>, options?: CallOptions): Promise<void>;

  /** What Berth holds and remembers on a cluster, to set against what runs. */
  ledger(
    input: NonNullable<Schema.QueryGenqlSelection['ledger']>['__args'],
    options?: CallOptions,
  ): Promise<LedgerResult>;
}

export function createClient(defaults: ClientOptions): BerthClient {
  const target = targetOf(defaults);
  settingsOf(defaults);

  const call = <Data>(what: Call, options?: CallOptions) =>
    send(target, what, settingsOf(defaults, options)) as Promise<Data>;

  const mutateOne =
    <Result>(name: keyof Schema.Mutation, fields: object) =>
    async (__args: object, options?: CallOptions) => {
      const mutation = mutationOf({ [name]: { __args, ...fields } });
      return (await call<Record<string, Result>>(mutation, options))[name]!;
    };

  return {
    query: async (selection, options) =>
      call({ operation: operationOf('query', selection), repeatable: true }, options),
    mutate: async (selection, options) => call(mutationOf(selection), options),
    subscribe: (selection, options) =>
      stream(target, operationOf('subscription', selection), {
        ...settingsOf(defaults, options),
        onConnected: options?.onConnected,
      }) as AsyncGenerator<never, void>,
    request: async (query, variables, options) =>
      call({ operation: { query, variables }, repeatable: options?.repeatable ?? false }, options),
    place: (input, options) => mutateOne<PlaceResult>('place', PLACE_DECISION)({ input }, options),
    confirm: mutateOne('confirmReservation', RESERVATION),
    extend: mutateOne('extendReservation', RESERVATION),
    release: mutateOne('releaseReservation', RESERVATION),
    async forget(input, options) {
      await mutateOne('forgetWorkload', {})(input, options);
    },
    async ledger(__args, options) {
      const operation = operationOf('query', { ledger: { __args, ...LEDGER_ENTRY } });
      return (await call<{ ledger: LedgerResult }>({ operation, repeatable: true }, options))
        .ledger;
    },
  };
}
