// What a schedule remembers of a cluster's use, from its own rounds and from the backend's records.
import { DAY_MS } from '../text/time.js';
import type { Node, Snapshot, UseSample, Workload } from '@berth/sdk';
import { Series, type Pace } from './series.js';

export const HOUR_MS = 3_600_000;
/** How far back a backend is asked, and how long a history outlasts a pause in the rounds. */
export const HISTORY_MS = 7 * DAY_MS;
const MAX_ASKS = 3;

const hourOf = (time: number) => Math.floor(time / HOUR_MS);

/** The use of a workload, or what a node uses beyond its workloads. */
export interface Track {
  /** Tells a workload from another that has had its id. It is empty while that is not known. */
  identity: string;
  /** How many more times the backend may be asked for its past. */
  asksLeft: number;
  readonly cpu: Series;
  readonly memory: Series;
}

/** What the backend said of a workload's past. It has no samples if the call failed. */
export interface Seed {
  readonly workloadId: string;
  readonly samples?: readonly UseSample[];
}

const newTrack = (asksLeft = 0): Track => ({
  identity: '',
  asksLeft,
  cpu: new Series(),
  memory: new Series(),
});

/** A workload goes by its id while the backend cannot give its name. */
function identityOf({ id, uid, kind, name }: Workload): string {
  return uid ?? (name === id ? '' : `${kind} ${name}`);
}

export function isMeasured<Item extends Node | Workload>(
  item: Item,
): item is Item & { usedCpuCores: number; usedMemoryMiB: number } {
  return item.usedCpuCores !== null && item.usedMemoryMiB !== null;
}

export class UseHistory {
  constructor(
    /** When the first snapshot and the last were added. */
    public since = NaN,
    public at = NaN,
    /** By id, so that a track follows a migration. */
    public workloads = new Map<string, Track>(),
    public overheads = new Map<string, Track>(),
    /** How many rounds in a row a load has triggered. */
    public loadStreak = 0,
  ) {}

  /** Adds a round's snapshot, and forgets the workloads and nodes that it no longer has. */
  add(snapshot: Snapshot, now: number, pace: Pace): void {
    const isFirst = !(Math.abs(now - this.at) <= HISTORY_MS);
    if (isFirst) [this.since, this.workloads, this.overheads] = [now, new Map(), new Map()];
    if (hourOf(now) !== hourOf(this.at)) {
      for (const { cpu, memory } of this.workloads.values())
        for (const series of [cpu, memory]) series.endHour(hourOf(this.at));
    }
    this.at = now;

    const sums = new Map(snapshot.nodes.map(({ id }) => [id, { cpu: 0, memory: 0 }]));
    const workloads = new Map<string, Track>();
    for (const workload of snapshot.workloads) {
      if (workload.state === 'finished') continue;
      const track = this.#trackOf(workload, isFirst);
      workloads.set(workload.id, track);
      if (workload.state === 'stopped') {
        for (const series of [track.cpu, track.memory]) {
          series.addToHour(0);
          series.average = series.steady = NaN;
        }
      } else if (workload.state === 'running' && isMeasured(workload)) {
        track.cpu.add(workload.usedCpuCores, workload.cpuCores, pace);
        track.memory.add(workload.usedMemoryMiB, workload.memoryMiB, pace);
        const sum = sums.get(workload.nodeId)!;
        sum.cpu += workload.usedCpuCores;
        sum.memory += workload.usedMemoryMiB;
      }
    }
    this.workloads = workloads;

    const overheads = new Map<string, Track>();
    for (const node of snapshot.nodes) {
      if (!isMeasured(node)) continue;
      const [track, sum] = [this.overheads.get(node.id) ?? newTrack(), sums.get(node.id)!];
      overheads.set(node.id, track);
      track.cpu.add(node.usedCpuCores - sum.cpu, node.cpuCores, pace);
      track.memory.add(node.usedMemoryMiB - sum.memory, node.memoryMiB, pace);
      // Only a workload's hours are kept.
      for (const series of [track.cpu, track.memory]) series.forgetHours();
    }
    this.overheads = overheads;
  }

  /** The running workloads whose past the backend should be asked for. Those that have failed come last. */
  unseeded(snapshot: Snapshot): Workload[] {
    // By then the rounds know more than a backend that has failed so far is likely to tell.
    if (this.at - this.since > DAY_MS) return [];
    const asksLeft = ({ id }: Workload) => this.workloads.get(id)?.asksLeft ?? 0;
    return snapshot.workloads
      .filter((workload) => workload.state === 'running' && asksLeft(workload) > 0)
      .sort((a, b) => asksLeft(b) - asksLeft(a));
  }

  /** Whether some workload has yet to be asked about. One that has failed holds nothing up. */
  isSeeding(snapshot: Snapshot): boolean {
    const [next] = this.unseeded(snapshot);
    return next !== undefined && this.workloads.get(next.id)!.asksLeft === MAX_ASKS;
  }

  /** Puts the backend's record in the place of a workload's hours. */
  seed({ workloadId, samples }: Seed): void {
    const track = this.workloads.get(workloadId);
    if (!track?.asksLeft) return;
    track.asksLeft = samples ? 0 : track.asksLeft - 1;
    if (!samples?.length) return;

    const both = [track.cpu, track.memory];
    for (const series of both) series.forgetHours();
    const [earliest, latest] = [this.at - HISTORY_MS, this.at];
    let open = hourOf(earliest);
    const goTo = (hour: number) => {
      if (hour !== open) for (const series of both) series.endHour(open);
      open = hour;
    };
    let reached = earliest;
    for (const sample of samples.toSorted((a, b) => a.from - b.from)) {
      // An hour that came twice would pass for two days.
      reached = Math.max(reached, sample.from);
      while (reached < Math.min(sample.to, latest)) {
        goTo(hourOf(reached));
        const end = Math.min(sample.to, latest, (open + 1) * HOUR_MS);
        const minutes = (end - reached) / 60_000;
        track.cpu.addToHour(sample.usedCpuCores, minutes);
        track.memory.addToHour(sample.usedMemoryMiB, minutes);
        reached = end;
      }
    }
    goTo(hourOf(latest));
  }

  /** A workload that appears later is new, so what the backend has under its id is another's. */
  #trackOf(workload: Workload, isFirst: boolean): Track {
    const [known, identity] = [this.workloads.get(workload.id), identityOf(workload)];
    const isSame = known && (known.identity === identity || !known.identity || !identity);
    const track = isSame ? known : newTrack(isFirst ? MAX_ASKS : 0);
    track.identity = identity || track.identity;
    return track;
  }
}
