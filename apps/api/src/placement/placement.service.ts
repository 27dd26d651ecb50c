import { setImmediate } from 'node:timers/promises';
import {
  ENGINE_REVISION,
  hold,
  place,
  placeInputSchema,
  withFallback,
  type PlaceInput,
  type Plugins,
} from '@berth/engine';
import { badInput, parseInput } from '@berth/sdk';
import { Injectable } from '@nestjs/common';

import { v7 } from 'uuid';
import type { Principal } from '../access/principal.js';
import { ClusterDirectory, type Cluster } from '../clusters/cluster-directory.js';
import { requireFresh } from '../clusters/freshness.js';
import { Poller } from '../clusters/poller.js';
import type { Presentable } from '../decisions/decision-presenter.js';
import { firstDecision, keyOf } from '../decisions/idempotency.js';
import { Runtime } from '../runtime.js';
import type { ClusterTransaction } from '../store/cluster-transaction.js';
import type { PlaceRecord } from '../store/decision-record.js';
import { policyHashOf } from '../store/policies.js';
import { paced } from './paced.js';

/** Bounds how long one request can keep a cluster's lock: a few seconds. */
const MAX_NODE_CHECKS = 3_000_000;

/** A request as it was sent and as it was understood. */
interface Asked {
  readonly actor: string;
  readonly request: unknown;
  readonly input: PlaceInput;
  readonly cluster: Cluster;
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

    return cluster.writer.submit(async (transaction) => {
      // First, so that a retry is answered even if the snapshot or the plugin has gone since.
      const first = firstDecision(transaction, 'PLACE', placeInputSchema, input);
      if (first) return { decision: first };

      const plugins = this.#pluginsFor(asked);
      requireFresh(cluster, transaction, actor);
      const { record, result } = await this.#decide(transaction, asked, plugins);
      const held = input.reserve ? result.answer.placements : [];
      const reservationIds = held.map(() => v7());
      const subjects = {
        workload: input.workloads.map(({ name }) => name),
        node: result.answer.placements.map(({ nodeId }) => nodeId),
      };
      const decision = transaction.decide(actor, { ...record, reservationIds }, subjects);
      const holds = held.map(({ nodeId, disks }, position) => {
        const what = {
          id: reservationIds[position]!,
          decisionId: decision.id,
          workload: input.workloads[position]!,
          nodeId,
          disks,
        };
        return hold(transaction.scene(input.tenant), what, input.ttlSeconds);
      });
      transaction.record(actor, holds);
      const reservations = await Promise.all(
        reservationIds.map((id) => transaction.reservation(id)),
      );
      return { decision, result, reservations };
    }, keyOf(input));
  }

  async preview(principal: Principal, request: unknown): Promise<Presentable> {
    const asked = await this.#accept(principal, request);
    const plugins = this.#pluginsFor(asked);
    return asked.cluster.writer.submit(async (transaction) => {
      requireFresh(asked.cluster, transaction);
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
    return this.runtime.setup.registry.pluginsFor('place', cluster.policy, input.strategy);
  }

  async #decide(transaction: ClusterTransaction, { request, input }: Asked, plugins: Plugins) {
    const { row } = transaction;
    const scene = transaction.scene(input.tenant);
    const { nodeCount } = scene.state.index;
    const checksPerNode = input.workloads.reduce(
      (sum, { disks }) => sum + Math.max(1, disks.length),
      0,
    );
    if (nodeCount * checksPerNode > MAX_NODE_CHECKS) {
      const most = Math.floor(MAX_NODE_CHECKS / nodeCount);
      throw badInput(
        'workloads',
        `on ${nodeCount} nodes a request may have ${most} disks, counting at least one a workload; split the batch`,
      );
    }
    const {
      result,
      failedStrategy,
      plugins: used,
    } = await withFallback(plugins, (chosen) =>
      place(
        scene,
        paced(chosen, () => setImmediate()),
        input.workloads,
      ),
    );
    const record: PlaceRecord = {
      id: transaction.nextDecisionId(),
      kind: 'PLACE',
      tenant: scene.tenant,
      parentId: null,
      idempotencyKey: input.idempotencyKey ?? null,
      request,
      strategy: used.strategy,
      failedStrategy,
      filters: used.filters,
      engineRevision: ENGINE_REVISION,
      policyHash: policyHashOf(scene.policy),
      snapshotHash: row.snapshotHash!,
      observedAt: scene.state.observedAt,
      answer: result.answer,
      reservationIds: [],
    };
    return { record, result };
  }
}
