import type { ClusterSetup } from '@berth/host';
import { messageOf } from '@berth/sdk';
import type { Runtime } from '../../platform/runtime.js';
import { SingleFlight } from '../../platform/single-flight.js';
import { until } from '../../platform/within.js';
import type { Session } from '../../store/postgres/session.js';
import { wantsSurvey } from '../../store/repositories/polls.js';
import { replicaHosts } from '../../store/repositories/replicas.js';
import type { ClusterDirectory } from './cluster-directory.js';
import { ownHost, withHostsProtected } from './replica-hosts.js';
import type { SnapshotEncoder } from './snapshot-encoder.js';

/** A read that takes longer may hang for this replica alone. */
const SLOW_READ_MS = 20_000;

export interface ReaderTools {
  readonly runtime: Runtime;
  readonly sql: Session;
  readonly directory: ClusterDirectory;
  readonly encoder: SnapshotEncoder;
}

/** Reads one cluster's backend from this replica, one read at a time, and stores what it shows. */
export class BackendReader {
  readonly #reads = new SingleFlight();
  /** It is kept so that a lasting fault is logged only once. */
  #lastProblem = '';
  /** These two are on the monotonic timer. */
  #readingSince: number | undefined;
  #failedAt: number | undefined;

  constructor(
    private readonly tools: ReaderTools,
    public setup: ClusterSetup,
  ) {}

  /** Whether a read is overdue, or the last one failed no more than `ms` ago. */
  hadTroubleWithin(ms: number): boolean {
    const now = performance.now();
    return (
      now - (this.#readingSince ?? now) > SLOW_READ_MS ||
      (this.#failedAt !== undefined && now - this.#failedAt <= ms)
    );
  }

  forgetFailure(): void {
    this.#failedAt = undefined;
  }

  /** Joins the read that is in progress, or starts one. It never rejects. */
  read({ maySurvey = true } = {}): Promise<void> {
    return this.#reads.join(() => this.#refreshAndLog(maySurvey));
  }

  readAnew(): Promise<void> {
    return this.#reads.anew(() => this.#refreshAndLog(true));
  }

  async #refreshAndLog(maySurvey: boolean): Promise<void> {
    const { log, shutdown, failures } = this.tools.runtime;
    const { backendsCutOff } = shutdown;
    if (backendsCutOff.aborted) return;
    const problem = await until(backendsCutOff, this.#refresh(maySurvey)).then(() => '', messageOf);
    this.#failedAt = problem ? performance.now() : undefined;
    if (backendsCutOff.aborted) return;
    if (problem) failures.reads.inc({ cluster: this.setup.id });
    if (problem === this.#lastProblem) return;
    this.#lastProblem = problem;
    if (problem) log.warn({ clusterId: this.setup.id, problem }, 'A poll failed');
    else log.info({ clusterId: this.setup.id }, 'Polls work again');
  }

  async #refresh(maySurvey: boolean): Promise<void> {
    const { runtime, sql, directory, encoder } = this.tools;
    const { id, backend } = this.setup;
    const { writer } = (await directory.find(id))!;
    // The time is taken before checking for a survey, so that a plain read counts as older than any survey requested later.
    let startedAt = runtime.clock();
    if (maySurvey && backend.surveys && (await wantsSurvey(sql, id))) {
      // If the survey fails, plans have less detail, but each action is still checked in the backend.
      await backend.survey().catch((error: unknown) => {
        if (runtime.shutdown.backendsCutOff.aborted) throw error;
        runtime.failures.reads.inc({ cluster: id });
        runtime.log.warn({ clusterId: id, problem: messageOf(error) }, 'A survey failed');
      });
      startedAt = runtime.clock();
    }
    const hosts = [ownHost(), ...(await replicaHosts(sql))];
    this.#readingSince = performance.now();
    const { snapshot, warnings } = await backend
      .read()
      .finally(() => (this.#readingSince = undefined))
      .then(async (reading) => ({
        ...reading,
        snapshot: await encoder.prepare(withHostsProtected(reading.inventory, hosts)),
      }))
      .catch(async (error: unknown) => {
        if (!runtime.shutdown.backendsCutOff.aborted)
          await writer.submit((tx) => tx.failRead(messageOf(error), startedAt));
        throw error;
      });
    await writer.submit((tx) => tx.takeSnapshot(snapshot, startedAt, warnings));
  }
}
