import { within } from '../within.js';
import type { ClusterSetup } from '@berth/host';
import { messageOf } from '@berth/sdk';
import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { SchedulerRegistry } from '@nestjs/schedule';
import { Database } from '../database/database.js';
import { Runtime } from '../runtime.js';
import { SnapshotEncoder } from '../snapshots/snapshot-encoder.js';
import { askForSurveys, wantsSurvey } from '../store/cluster-table.js';
import { ClusterDirectory } from './cluster-directory.js';

const MAX_BRIEF_WAIT_MS = 5000;

/** Reads each polled cluster on its own schedule, so that a slow backend delays no other. */
@Injectable()
export class Poller implements OnApplicationBootstrap, OnModuleDestroy {
  readonly #firstPolls = new Map<string, Promise<void>>();
  readonly #polling = new Map<string, Promise<void>>();
  /** Per cluster, so that a lasting fault is logged once. */
  readonly #lastProblems = new Map<string, string>();
  #stopped = false;

  constructor(
    private readonly runtime: Runtime,
    private readonly database: Database,
    private readonly directory: ClusterDirectory,
    private readonly encoder: SnapshotEncoder,
    private readonly scheduler: SchedulerRegistry,
  ) {}

  onApplicationBootstrap(): void {
    this.#schedule();
    this.runtime.onReload(() => this.#schedule());
  }

  #schedule(): void {
    for (const name of this.scheduler.getIntervals())
      if (name.startsWith('poll ')) this.scheduler.deleteInterval(name);
    const polled = this.runtime.setup.clusters.filter(({ backend }) => !backend.pushed);
    // One that comes back has to be waited for again.
    for (const id of this.#firstPolls.keys())
      if (!polled.some((setup) => setup.id === id)) this.#firstPolls.delete(id);
    for (const setup of polled) {
      const poll = this.#poll(setup);
      if (!this.#firstPolls.has(setup.id)) this.#firstPolls.set(setup.id, poll);

      const interval = setInterval(() => void this.#poll(setup), setup.pollSeconds * 1000);
      this.scheduler.addInterval(`poll ${setup.id}`, interval);
    }
  }

  onModuleDestroy(): void {
    this.#stopped = true;
  }

  /** Resolves once the cluster's first read has ended, well or badly. */
  async firstPoll(clusterId: string): Promise<void> {
    await this.#firstPolls.get(clusterId);
  }

  /** Resolves once a read has ended that began after this call, with all that plans need. */
  pollForPlans(clusterId: string): Promise<void> {
    return this.#pollAnew(clusterId, true);
  }

  /** The same for a client that waits: if the backend is slow, the last snapshot has to do. */
  async pollBriefly(clusterId: string, inDetail = false): Promise<void> {
    await within(MAX_BRIEF_WAIT_MS, this.#pollAnew(clusterId, inDetail));
  }

  async #pollAnew(clusterId: string, inDetail: boolean): Promise<void> {
    const setup = this.runtime.setup.clusters.find(({ id }) => id === clusterId);
    if (!setup || setup.backend.pushed) return;
    if (inDetail && setup.backend.surveys) await askForSurveys(this.database.sql, clusterId);
    await this.#polling.get(clusterId);
    await this.#poll(setup);
  }

  /** Joins the read that is in progress, or starts one. */
  #poll(setup: ClusterSetup): Promise<void> {
    const polling =
      this.#polling.get(setup.id) ??
      this.#refreshAndLog(setup).finally(() => this.#polling.delete(setup.id));
    this.#polling.set(setup.id, polling);
    return polling;
  }

  async #refreshAndLog(setup: ClusterSetup): Promise<void> {
    if (this.#stopped) return;
    const problem = await this.#refresh(setup).then(() => '', messageOf);
    if (this.#stopped || problem === (this.#lastProblems.get(setup.id) ?? '')) return;
    this.#lastProblems.set(setup.id, problem);
    if (problem) this.runtime.log.warn({ clusterId: setup.id, problem }, 'A poll failed');
    else this.runtime.log.info({ clusterId: setup.id }, 'Polls work again');
  }

  async #refresh({ id, backend }: ClusterSetup): Promise<void> {
    const { writer } = (await this.directory.find(id))!;
    let startedAt = this.runtime.clock();
    if (backend.surveys && (await wantsSurvey(this.database.sql, id))) {
      // Without it a plan knows less, but each action is still checked in the backend.
      await backend.survey().catch((error: unknown) => {
        this.runtime.log.warn({ clusterId: id, problem: messageOf(error) }, 'A survey failed');
      });
      startedAt = this.runtime.clock();
    }
    const { snapshot, warnings } = await backend
      .read()
      .then(async (reading) => ({
        ...reading,
        snapshot: await this.encoder.prepare(reading.inventory),
      }))
      .catch(async (error: unknown) => {
        if (!this.#stopped) await writer.submit((tx) => tx.failRead(messageOf(error), startedAt));
        throw error;
      });
    await writer.submit((tx) => tx.takeSnapshot(snapshot, startedAt, warnings));
  }
}
