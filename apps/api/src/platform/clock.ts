import { SingleFlight } from './single-flight.js';

const SYNC_MS = 1000;

/**
 * Tells Postgres's time, which all replicas share. Between readings it counts on the monotonic
 * timer, so nothing that happens to this machine's clock can expire a hold or age a snapshot.
 */
export class Clock {
  #offset = NaN;
  #timer: NodeJS.Timeout | undefined;

  private constructor(private readonly readTime: () => Promise<number>) {}

  static async start(readTime: () => Promise<number>): Promise<Clock> {
    const clock = new Clock(readTime);
    await clock.#sync();
    // Through an outage it keeps counting from the last reading.
    const syncs = new SingleFlight();
    const sync = () => void syncs.join(() => clock.#sync()).catch(() => {});
    clock.#timer = setInterval(sync, SYNC_MS).unref();
    return clock;
  }

  /** Milliseconds since the epoch. */
  now(): number {
    return Math.floor(performance.now() + this.#offset);
  }

  stop(): void {
    clearInterval(this.#timer);
  }

  async #sync(): Promise<void> {
    const asked = performance.now();
    const time = await this.readTime();
    const [least, most] = [time - performance.now(), time - asked];
    // A slow reply gives a wider range of possible offsets, so it cannot spoil an offset that is already accurate.
    this.#offset = Number.isNaN(this.#offset)
      ? least
      : Math.min(most, Math.max(least, this.#offset));
  }
}
