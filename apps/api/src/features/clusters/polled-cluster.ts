import { setTimeout as sleep } from 'node:timers/promises';
import type { ClusterSetup } from '@berth/host';
import { SingleFlight } from '../../platform/single-flight.js';
import { within } from '../../platform/within.js';
import type { Poll } from '../../store/entities/poll.entity.js';
import { LEASE_SECONDS, type Lease } from '../../store/leases/lease.js';
import type { Leases } from '../../store/leases/leases.js';
import { findCluster } from '../../store/repositories/clusters.js';
import { findLease } from '../../store/repositories/leases.js';
import { requestRead, answerRequests, isAnswered } from '../../store/repositories/polls.js';
import { isFromTheFuture } from '../../store/stored-time.js';
import { BackendReader, type ReaderTools } from './backend-reader.js';

/** A holder renews its lease every second, so one that has been silent for this long is not waited for. */
const MAX_SILENCE_SECONDS = 3;
/** It allows for a lease to expire, another replica to take it, and that replica to read the backend. */
const HANDOVER_SECONDS = 10;
/** A replica that could not read a backend leaves it to another for at least this long. */
const MIN_REST_SECONDS = 15;
const LONGEST_SURVEY_SECONDS = 45;
const LOOK_FOR_ANSWER_MS = 50;
export const BRIEF_WAIT_MS = 5000;

/** The interval is shortened where a handover just before a poll would otherwise let the snapshot go stale. */
export function intervalSeconds({
  pollSeconds,
  maxSnapshotAgeSeconds: limit,
}: ClusterSetup): number {
  return Math.min(pollSeconds, Math.max(limit! - HANDOVER_SECONDS, limit! / 2));
}

/**
 * This replica's part in polling one cluster. A connector learns from one read to the next, so
 * the holder of the lease keeps it, and also makes the reads that other replicas need.
 */
export class PolledCluster {
  /** Resolves once there is a snapshot to go on, or a read has failed. */
  readonly firstPoll: Promise<void>;
  /** Says whether that has happened, and waits only during the cluster's first seconds here. */
  readonly firstPollIfPrompt: () => Promise<boolean>;
  readonly #reader: BackendReader;
  readonly #requests = new SingleFlight();
  readonly #answers = new SingleFlight();
  #timer: NodeJS.Timeout | undefined;
  #takeOver: Promise<void> | undefined;
  #lease: Lease | undefined;

  constructor(
    private readonly tools: ReaderTools,
    private readonly leases: Leases,
    setup: ClusterSetup,
    firstClaim: Promise<void>,
  ) {
    this.#reader = new BackendReader(tools, setup);
    let hasEnded = false;
    this.firstPoll = firstClaim.then(() => this.#pollFirst()).finally(() => (hasEnded = true));
    const briefWait = within(BRIEF_WAIT_MS, this.firstPoll);
    this.firstPollIfPrompt = () => briefWait.then(() => hasEnded);
  }

  get setup(): ClusterSetup {
    return this.#reader.setup;
  }

  get isHeld(): boolean {
    return this.#lease?.isHeld ?? false;
  }

  adopt(setup: ClusterSetup): void {
    this.#reader.setup = setup;
    if (!this.isHeld) return;
    this.#startTimer();
    void this.#reader.readAnew();
  }

  /** Takes the lease if it is to be had, and then reads at once. */
  async claim(): Promise<void> {
    if (this.isHeld) return;
    await this.release();
    this.#lease = await this.leases.take('poll', this.setup.id, () => this.#hasTrouble());
    if (!this.isHeld) return;
    this.tools.runtime.log.info({ clusterId: this.setup.id }, 'This replica polls the cluster');
    this.#reader.forgetFailure();
    this.#startTimer();
    // A first survey could take so long that the snapshot goes stale, so it is skipped unless there is time.
    this.#takeOver = this.#staysFreshFor(LONGEST_SURVEY_SECONDS).then((maySurvey) =>
      this.#reader.read({ maySurvey }),
    );
  }

  async release(): Promise<void> {
    clearInterval(this.#timer);
    await this.#lease?.release();
    this.#lease = undefined;
  }

  /** Resolves once a read has ended, on any replica, that began after this call. */
  pollAnew(): Promise<void> {
    if (this.isHeld) return this.#reader.readAnew();
    return this.#requests.anew(async () => {
      if (!(await this.#haveHolderRead())) await this.#reader.readAnew();
    });
  }

  answer(requests: Poll): Promise<void> {
    return this.#answers.join(async () => {
      await this.#reader.readAnew();
      // After a failed read this marks the lease as yielding, so that whoever asked reads for itself.
      await this.#lease?.confirm();
      if (this.isHeld) await answerRequests(this.tools.sql, requests);
    });
  }

  #hasTrouble(): boolean {
    const restSeconds = Math.max(MIN_REST_SECONDS, this.setup.pollSeconds);
    return this.#reader.hadTroubleWithin(this.isHeld ? Infinity : restSeconds * 1000);
  }

  #startTimer(): void {
    clearInterval(this.#timer);
    const poll = () => this.isHeld && void this.#reader.read();
    this.#timer = setInterval(poll, intervalSeconds(this.setup) * 1000).unref();
  }

  async #pollFirst(): Promise<void> {
    const isFresh = await this.#staysFreshFor(HANDOVER_SECONDS);
    if (!isFresh) await (this.#takeOver ?? this.#reader.read());
    else if (this.#takeOver) await within(BRIEF_WAIT_MS, this.#takeOver);
  }

  async #staysFreshFor(seconds: number): Promise<boolean> {
    const stored = await findCluster(this.tools.sql, this.setup.id).catch(() => null);
    const observedAt = stored?.observedAt?.getTime();
    const now = this.tools.runtime.clock();
    if (observedAt === undefined || isFromTheFuture(observedAt, now)) return false;
    return (now - observedAt) / 1000 + seconds < this.setup.maxSnapshotAgeSeconds!;
  }

  async #haveHolderRead(): Promise<boolean> {
    const { sql, runtime } = this.tools;
    const { id } = this.setup;
    const holderIsHealthy = async () =>
      (await findLease(sql, 'poll', id, LEASE_SECONDS.poll - MAX_SILENCE_SECONDS))?.yielding ===
      false;
    if (!(await holderIsHealthy())) return false;
    const request = await requestRead(sql, id);
    while (!runtime.shutdown.backendsCutOff.aborted) {
      await sleep(LOOK_FOR_ANSWER_MS);
      const answered = await isAnswered(sql, id, request);
      if (!(await holderIsHealthy())) return false;
      if (answered) return true;
    }
    return false;
  }
}
