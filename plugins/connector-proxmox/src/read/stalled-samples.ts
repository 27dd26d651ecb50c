import type { NodeRow } from '../api/resources.js';

/** Nodes sample every 10 s, though a slow storage can hold a round up for a while. */
const STALLED_AFTER_MS = 90_000;

/** Rows carry no time, so an old sample shows only by an uptime that stands still. */
export class StalledSamples {
  #samples = new Map<string, { readonly uptime: number; readonly firstSeenAt: number }>();

  /** Returns the names of the nodes whose samples have stalled. */
  observe(rows: readonly NodeRow[], now: number): Set<string> {
    const previous = this.#samples;
    const stalled = new Set<string>();
    this.#samples = new Map();
    for (const { node, uptime } of rows) {
      if (uptime === null) continue;
      const last = previous.get(node);
      const firstSeenAt = last?.uptime === uptime ? last.firstSeenAt : now;
      this.#samples.set(node, { uptime, firstSeenAt });
      if (now - firstSeenAt > STALLED_AFTER_MS) stalled.add(node);
    }
    return stalled;
  }
}
