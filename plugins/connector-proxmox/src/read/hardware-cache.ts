import { StatusError } from '@berth/connector-kit';
import pLimit from 'p-limit';
import type { ApiClient } from '../api/client.js';
import { isForwardingFailure } from '../api/errors.js';
import type { GuestRow } from '../api/resources.js';
import { hasSample } from '../mapping/guests.js';
import type { Hardware } from '../mapping/hardware.js';
import { readHardware } from './guest-config.js';
import { busyGuests, taskList } from './running-tasks.js';

const REFRESH_AFTER_MS = 300_000;
const RETRY_AFTER_MS = 60_000;
/** A node has three API workers, and a poll needs one. */
const PARALLEL_CALLS = 2;
/** Overlapping reads, or two URLs, may show samples slightly out of order. */
const UPTIME_JITTER_SECONDS = 30;

interface CachedGuest {
  row: GuestRow;
  dueAt: number;
  hardware?: Hardware;
}

/** Proxmox reuses ids, and a restart is when a guest's hardware changes. */
function isUnchanged(before: GuestRow, now: GuestRow): boolean {
  if (before.type !== now.type) return false;
  if (!hasSample(now)) return before.node === now.node;
  const restarted =
    before.node === now.node &&
    now.status !== 'stopped' &&
    (now.uptime ?? Infinity) + UPTIME_JITTER_SECONDS < (before.uptime ?? 0);
  const shape = ['name', 'maxcpu', 'maxmem', 'maxdisk'] as const;
  return !restarted && shape.every((field) => before[field] === now[field]);
}

/** What surveys have learnt of each guest. */
export class HardwareCache {
  #guests = new Map<string, CachedGuest>();
  #endedTasks = new Set<string>();
  /** By vmid, the type of a task that was under way at the last refresh. */
  busy: ReadonlyMap<string, string> = new Map();

  of(vmid: string): Hardware | undefined {
    return this.#guests.get(vmid)?.hardware;
  }

  /** Forgets the guests that have gone or changed. */
  track(rows: readonly GuestRow[]): void {
    const previous = this.#guests;
    this.#guests = new Map();
    for (const row of rows.filter((each) => !each.template)) {
      const known = previous.get(row.vmid);
      const guest = known && isUnchanged(known.row, row) ? known : { row, dueAt: 0 };
      // A move may have put its disks on another storage.
      if (guest.row.node !== row.node || guest.row.status !== row.status) guest.dueAt = 0;
      // One that is being made has no disks yet.
      if (guest.row.lock !== row.lock) guest.dueAt = 0;
      if (hasSample(row)) guest.row = row;
      this.#guests.set(row.vmid, guest);
    }
  }

  /** Reads the most overdue first, so that surveys which are cut short still cover everyone. */
  async refresh(client: ApiClient, callableNodes: Set<string>, maxCalls = Infinity): Promise<void> {
    await this.#noteTasks(client);
    const queue = [...this.#guests.values()]
      .filter(({ row, dueAt }) => dueAt <= Date.now() && callableNodes.has(row.node))
      .sort(
        (a, b) => Number(Boolean(a.hardware)) - Number(Boolean(b.hardware)) || a.dueAt - b.dueAt,
      )
      .slice(0, maxCalls);
    await pLimit(PARALLEL_CALLS).map(queue, async (guest) => {
      const { row } = guest;
      if (client.signal.aborted || guest.dueAt > Date.now() || !callableNodes.has(row.node)) return;
      try {
        guest.hardware = await readHardware(client, row, row.status !== 'stopped');
        guest.dueAt = Date.now() + REFRESH_AFTER_MS;
      } catch (error) {
        if (client.signal.aborted) return;
        guest.dueAt = Date.now() + RETRY_AFTER_MS;
        // A node that does not answer is skipped, since each further call to it would time out too.
        if (!(error instanceof StatusError) || isForwardingFailure(error)) {
          callableNodes.delete(row.node);
        }
      }
    });
  }

  /** A row shows only the boot disk's size, but growing or moving any disk leaves a task. */
  async #noteTasks(client: ApiClient): Promise<void> {
    // Without the list, entries still age out.
    const tasks = await client.get('/cluster/tasks', taskList).catch(() => undefined);
    this.busy = busyGuests(tasks ?? []);
    if (!tasks) return;
    const ended = tasks.filter((task) => task.endtime !== undefined);
    for (const { upid, id = '' } of ended) {
      const guest = this.#guests.get(id);
      if (guest && !this.#endedTasks.has(upid)) guest.dueAt = 0;
    }
    this.#endedTasks = new Set(ended.map((task) => task.upid));
  }
}
