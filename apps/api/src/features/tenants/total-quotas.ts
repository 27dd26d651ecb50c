// A cluster's lock cannot keep a tenant from taking the last of its total quota in two clusters at once.
// So a writer that adds to the tenant's use also takes the tenant's lock, and only then reads the other
// clusters' use. It commits its own use with its log, which releases the lock.
import { setTimeout as sleep } from 'node:timers/promises';
import { sumOfAmounts, totalLimitsOf, type TotalQuota } from '@berth/engine';
import { BerthError, type Amounts } from '@berth/sdk';
import { Injectable } from '@nestjs/common';
import type { Setup } from '@berth/host';
import { Runtime } from '../../platform/runtime.js';
import { SingleFlight } from '../../platform/single-flight.js';
import { within } from '../../platform/within.js';
import { together } from '../../store/postgres/together.js';
import { tryLockTenant, type StoredUse, type UseRow } from '../../store/repositories/tenant-use.js';
import type { ClusterTransaction } from '../../store/writer/cluster-transaction.js';
import { ClusterDirectory } from '../clusters/cluster-directory.js';
import { UseReader } from './use-reader.js';

/** As long as a writer waits for its cluster's lock. */
const MAX_WAIT_MS = 20_000;
const MAX_PAUSE_MS = 20;
const MAX_ADOPTION_MS = 5000;

/** The request has to leave the cluster's writer, so that nobody waits behind it, and come back when `ready`. */
class NotYet extends BerthError {
  constructor(readonly ready: () => Promise<unknown>) {
    super('OVERLOADED', "Other requests are drawing on the tenant's quota; try again shortly.");
  }
}

interface Reading {
  /** Undefined if the lock was not asked for. */
  readonly isLocked: boolean | undefined;
  readonly use: StoredUse;
}

function quotaBeside(
  clusterId: string,
  tenant: string,
  limits: Amounts,
  rows: readonly UseRow[],
): TotalQuota {
  const sum = sumOfAmounts(rows.flatMap((row) => (row.clusterId === clusterId ? [] : [row.used])));
  // It is stored in a log that a token for this cluster alone may read, so it has no more than is needed.
  const limited = Object.entries(sum).filter(([resource]) => resource in limits);
  return { tenant, limits, usedElsewhere: Object.fromEntries(limited) };
}

/** Gives decisions the quotas across clusters. A tenant that has none costs no statement and no lock. */
@Injectable()
export class TotalQuotas {
  /** By tenant. One reading serves a whole group of requests. */
  readonly #readings = new WeakMap<ClusterTransaction, Map<string, Reading>>();
  readonly #pauses = new SingleFlight();
  readonly #adoption = new SingleFlight();
  /** The configuration before which no request is still at work. */
  #adopted: Setup | undefined;

  constructor(
    private readonly runtime: Runtime,
    private readonly directory: ClusterDirectory,
    private readonly reader: UseReader,
  ) {}

  /** Runs `submit`, which hands a writer some work that calls `inForce`, until that can go ahead. */
  async retrying<Result>(submit: () => Promise<Result>): Promise<Result> {
    const deadline = performance.now() + MAX_WAIT_MS;
    for (;;) {
      try {
        return await submit();
      } catch (error) {
        if (!(error instanceof NotYet) || performance.now() > deadline) throw error;
        await within(deadline - performance.now(), error.ready());
      }
    }
  }

  /** Call it under `retrying`, before anything is recorded. Work that `takes` quota gets the tenants' locks. */
  async inForce(
    transaction: ClusterTransaction,
    clusterId: string,
    tenants: readonly string[],
    takes: boolean,
  ): Promise<TotalQuota[] | undefined> {
    const { setup } = this.runtime;
    let quotas: TotalQuota[] | undefined;
    for (const tenant of tenants) {
      const limits = totalLimitsOf(setup.totalQuotas, tenant);
      if (!limits) continue;
      if (this.#adopted !== setup) throw new NotYet(() => this.#adoption.join(() => this.#adopt()));
      const { isLocked, use } = await this.#read(transaction, tenant, takes);
      if (use.missingIds.length > 0)
        throw new NotYet(() => this.reader.startStoring(use.missingIds));
      // Those that wait come back together, and so share one commit.
      if (takes && !isLocked)
        throw new NotYet(() =>
          this.#pauses.join(() => sleep(Math.random() * MAX_PAUSE_MS), `${clusterId}\n${tenant}`),
        );
      (quotas ??= []).push(quotaBeside(clusterId, tenant, limits, use.rows));
    }
    return quotas;
  }

  /** One reading with no lock, for asking many clusters what they would answer. */
  async byCluster(
    tenant: string | undefined,
  ): Promise<(clusterId: string) => TotalQuota[] | undefined> {
    const limits =
      tenant === undefined ? undefined : totalLimitsOf(this.runtime.setup.totalQuotas, tenant);
    if (tenant === undefined || !limits) return () => undefined;
    const rows = await this.reader.read([tenant]);
    return (clusterId) => [quotaBeside(clusterId, tenant, limits, rows)];
  }

  async #read(transaction: ClusterTransaction, tenant: string, takes: boolean): Promise<Reading> {
    const readings = this.#readings.get(transaction) ?? new Map<string, Reading>();
    this.#readings.set(transaction, readings);
    const known = readings.get(tenant);
    if (known && (!takes || known.isLocked !== undefined)) return known;
    // The read is a statement of its own after the lock, so it sees what the last holder committed.
    const [isLocked, use] = await together(
      takes ? tryLockTenant(transaction.sql, tenant) : undefined,
      this.reader.stored(transaction.sql, [tenant]),
    );
    readings.set(tenant, { isLocked, use });
    return { isLocked, use };
  }

  /** Requests that began before a quota was loaded took no lock, so it waits until they have committed. */
  async #adopt(): Promise<void> {
    const { setup } = this.runtime;
    const clusters = await this.directory.all();
    // A cluster that is stuck or broken commits nothing, and must not stop the others.
    await within(
      MAX_ADOPTION_MS,
      Promise.allSettled(clusters.map(({ id }) => this.reader.startStoring([id]))),
    );
    this.#adopted = setup;
  }
}
