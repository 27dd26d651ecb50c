import {
  ENGINE_REVISION,
  hold,
  place,
  placeInputSchema,
  type PlaceInput,
  type Plugins,
} from '@berth/engine';
import { BerthError, parseInput } from '@berth/sdk';
import { Injectable } from '@nestjs/common';
import { stringify } from 'safe-stable-stringify';
import { v7 } from 'uuid';
import type { Principal } from '../access/principal.js';
import { ClusterDirectory, type Cluster } from '../clusters/cluster-directory.js';
import { staleness } from '../clusters/freshness.js';
import { Poller } from '../clusters/poller.js';
import type { Presentable } from '../decisions/decision-presenter.js';
import { Runtime } from '../runtime.js';
import type { ClusterTransaction } from '../store/cluster-transaction.js';
import { newDecisionId, type Decision, type DecisionRecord } from '../store/decision-record.js';

/** A request as it was sent and as it was understood. */
interface Asked {
  readonly actor: string;
  readonly request: unknown;
  readonly input: PlaceInput;
  readonly cluster: Cluster;
}

/** Compares what the two requests mean, so that key order and spelt-out defaults make no difference. */
function repeatOf(first: Decision, input: PlaceInput): Presentable {
  if (stringify(parseInput(placeInputSchema, first.request)) === stringify(input))
    return { decision: first };
  const message = `idempotencyKey: "${input.idempotencyKey}" was first used with other input; send that input again, or use a new key`;
  throw new BerthError('IDEMPOTENCY_CONFLICT', message, 'idempotencyKey');
}

@Injectable()
export class PlacementService {
  constructor(
    private readonly runtime: Runtime,
    private readonly directory: ClusterDirectory,
    private readonly poller: Poller,
  ) {}

  async place(principal: Principal, request: unknown): Promise<Presentable> {
    const asked = await this.#accept(principal, request);
    const { actor, input, cluster } = asked;
    const { tenant = null, idempotencyKey } = input;
    const key = idempotencyKey === undefined ? undefined : { tenant, idempotencyKey };

    return cluster.writer.submit(async (transaction) => {
      // First, so that a retry is answered even if the snapshot or the plugin has gone since.
      const first = key && transaction.decisionFor(key);
      if (first) return repeatOf(first, input);

      const plugins = this.#pluginsFor(asked);
      const { observedAt, error } = transaction.row;
      const stale = staleness(cluster, transaction.row, transaction.scene().now);
      if (stale) {
        transaction.audit(actor, { type: 'snapshot.stale', observedAt, error });
        throw stale;
      }

      const { record, result } = await this.#decide(transaction, asked, plugins);
      const held = input.reserve ? result.answer.placements : [];
      const reservationIds = held.map(() => v7());
      const names = input.workloads.map(({ name }) => name);
      const decision = transaction.decide(actor, { ...record, reservationIds }, names);
      const holds = held.map(({ nodeId, disks }, position) => {
        const what = {
          id: reservationIds[position]!,
          decisionId: decision.id,
          workload: input.workloads[position]!,
          nodeId,
          disks,
        };
        return hold(transaction.scene(tenant), what, input.ttlSeconds);
      });
      transaction.record(actor, holds);
      const reservations = await Promise.all(
        reservationIds.map((id) => transaction.reservation(id)),
      );
      return { decision, result, reservations };
    }, key);
  }

  async preview(principal: Principal, request: unknown): Promise<Presentable> {
    const asked = await this.#accept(principal, request);
    const plugins = this.#pluginsFor(asked);
    return asked.cluster.writer.submit(async (transaction) => {
      const stale = staleness(asked.cluster, transaction.row, transaction.scene().now);
      if (stale) throw stale;
      const { record, result } = await this.#decide(transaction, asked, plugins);
      return { decision: transaction.draft(asked.actor, record), result };
    });
  }

  async #accept(principal: Principal, request: unknown): Promise<Asked> {
    const input = parseInput(placeInputSchema, request);
    const cluster = await this.directory.require(principal, input.clusterId);
    await this.poller.firstPoll(cluster.id);
    return { actor: principal.name, request, input, cluster };
  }

  #pluginsFor({ cluster, input }: Asked): Plugins {
    return this.runtime.setup.registry.forPlacement(cluster.policy, input.strategy);
  }

  async #decide(transaction: ClusterTransaction, { request, input }: Asked, plugins: Plugins) {
    const { row } = transaction;
    const scene = transaction.scene(input.tenant);
    const result = await place(scene, plugins, input.workloads);
    const record: DecisionRecord = {
      id: newDecisionId(scene.now, row.head.sequence + 1),
      kind: 'PLACE',
      tenant: scene.tenant,
      parentId: null,
      idempotencyKey: input.idempotencyKey ?? null,
      request,
      strategy: plugins.strategy,
      filters: plugins.filters,
      engineRevision: ENGINE_REVISION,
      policy: scene.policy,
      snapshotHash: row.snapshotHash!,
      observedAt: scene.state.observedAt,
      answer: result.answer,
      reservationIds: [],
    };
    return { record, result };
  }
}
