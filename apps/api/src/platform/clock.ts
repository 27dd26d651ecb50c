import { SingleFlight } from './single-flight.js';

const SYNC_MS = 1000;

/**
 * Tells Postgres's time, which all replicas share. Between readings it counts on the monotonic
 * timer, so nothing that happens to this machine's clock can expire a hold or age a snapshot.
 */
export async function startClock(readTime: () => Promise<number>) {
  let offset = NaN;
  async function sync(): Promise<void> {
    const asked = performance.now();
    const time = await readTime();
    const [least, most] = [time - performance.now(), time - asked];
    // A slow reply gives a wider range of possible offsets, so it cannot spoil an offset that is already accurate.
    offset = Number.isNaN(offset) ? least : Math.min(most, Math.max(least, offset));
  }

  await sync();
  // Through an outage it keeps counting from the last reading.
  const syncs = new SingleFlight();
  const timer = setInterval(() => void syncs.join(sync).catch(() => {}), SYNC_MS).unref();
  return {
    /** Milliseconds since the epoch. */
    now: () => Math.floor(performance.now() + offset),
    stop: () => clearInterval(timer),
  };
}
