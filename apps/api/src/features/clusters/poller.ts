import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { Runtime } from '../../platform/runtime.js';
import { SingleFlight } from '../../platform/single-flight.js';
import { Sweep } from '../../platform/sweep.js';
import { within } from '../../platform/within.js';
import { Leases } from '../../store/leases/leases.js';
import { Database } from '../../store/postgres/database.js';
import { askForSurveys, openRequests, wantsSurvey } from '../../store/repositories/polls.js';
import type { ReaderTools } from './backend-reader.js';
import { ClusterDirectory } from './cluster-directory.js';
import { BRIEF_WAIT_MS, PolledCluster } from './polled-cluster.js';
import { SnapshotEncoder } from './snapshot-encoder.js';

const CLAIM_MS = 1000;
const LOOK_FOR_REQUESTS_MS = 100;

/** Shares the polling with the other replicas. Each cluster has its own timer, so a slow backend delays no other. */
@Injectable()
export class Poller implements OnApplicationBootstrap {
  readonly #clusters = new Map<string, PolledCluster>();
  readonly #claims = new SingleFlight();
  readonly #tools: ReaderTools;
  /** Those that have left the configuration, and whose leases are still to be handed back. */
  readonly #removed: PolledCluster[] = [];

  constructor(
    readonly runtime: Runtime,
    private readonly leases: Leases,
    { sql }: Database,
    directory: ClusterDirectory,
    encoder: SnapshotEncoder,
  ) {
    this.#tools = { runtime, sql, directory, encoder };
  }

  onApplicationBootstrap(): void {
    this.#configure();
    this.runtime.onReload(() => this.#configure());
    this.runtime.shutdown.onBegin(() => {
      this.#removed.push(...this.#clusters.values());
      return this.#claims.anew(() => this.#claim());
    });
  }

  /** Resolves once the cluster's first read has ended, well or badly, or another replica's will do. */
  async firstPoll(clusterId: string): Promise<void> {
    await this.#clusters.get(clusterId)?.firstPoll;
  }

  /** Waits only briefly, so that one backend that hangs does not hold up a request about several clusters. It returns false on a timeout. */
  async firstPollIfPrompt(clusterId: string): Promise<boolean> {
    return this.#clusters.get(clusterId)?.firstPollIfPrompt() ?? true;
  }

  /** Resolves once a read has ended that began after this call, with all that plans need. */
  pollForPlans(clusterId: string): Promise<void> {
    return this.#pollAnew(clusterId, true);
  }

  /** Asks for a read on behalf of a client that waits. If the backend is slow, the last snapshot is used. */
  async pollBriefly(clusterId: string, inDetail = false): Promise<void> {
    await within(BRIEF_WAIT_MS, this.#pollAnew(clusterId, inDetail));
  }

  /** The same with all that plans need, unless reads have that already. */
  async surveyBriefly(clusterId: string): Promise<void> {
    const surveys = this.#clusters.get(clusterId)?.setup.backend.surveys;
    if (surveys && !(await wantsSurvey(this.#tools.sql, clusterId)))
      await this.pollBriefly(clusterId, true);
  }

  @Sweep(CLAIM_MS)
  keepClaiming(): Promise<void> {
    return this.#claims.join(() => this.#claim());
  }

  @Sweep(LOOK_FOR_REQUESTS_MS)
  async answerOtherReplicas(): Promise<void> {
    const held = [...this.#clusters.values()]
      .filter(({ isHeld }) => isHeld)
      .map(({ setup }) => setup.id);
    if (held.length === 0) return;
    for (const requests of await openRequests(this.#tools.sql, held))
      this.#clusters.get(requests.clusterId)?.answer(requests).catch(this.#putOff);
  }

  async #pollAnew(clusterId: string, inDetail: boolean): Promise<void> {
    const cluster = this.#clusters.get(clusterId);
    if (inDetail && cluster?.setup.backend.surveys) await askForSurveys(this.#tools.sql, clusterId);
    await cluster?.pollAnew();
  }

  #configure(): void {
    const polled = this.runtime.setup.clusters.filter(({ backend }) => !backend.pushed);
    for (const [id, cluster] of this.#clusters) {
      if (polled.some((setup) => setup.id === id)) continue;
      this.#clusters.delete(id);
      this.#removed.push(cluster);
    }
    // The claim starts only after this method has returned, and so includes the new clusters.
    const claimed = this.#claims.anew(() => this.#claim());
    for (const setup of polled) {
      const { id } = setup;
      if (this.#clusters.has(id)) this.#clusters.get(id)!.adopt(setup);
      else this.#clusters.set(id, new PolledCluster(this.#tools, this.leases, setup, claimed));
    }
  }

  async #claim(): Promise<void> {
    for (const cluster of this.#removed.splice(0)) await cluster.release();
    try {
      for (const cluster of this.#clusters.values()) await cluster.claim();
    } catch (error) {
      this.#putOff(error);
    }
  }

  readonly #putOff = (error: unknown): void => {
    this.runtime.log.debug({ err: error }, 'Polling is put off until Postgres answers');
  };
}
