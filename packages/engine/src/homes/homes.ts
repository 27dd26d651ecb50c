import { SLACK } from '../fit/check.js';
import type { Obstacle } from '../migrate/mobility.js';
import { hasRoom, labelObstacle, lackOfRoom, occupy, type Bin } from './bin.js';
import type { Company, Site } from './company.js';
import type { Guest } from './guest.js';
import { RoomTree } from './room-tree.js';

/** Steps that a search may still take. Effort is counted, never timed, so that it replays. */
export interface Budget {
  steps: number;
}

/** Packs guests onto bins by allocation, first fit in the bins' order. Every change can be undone. */
export class Homes {
  /** Each guest that has been put somewhere, with the position of its bin. */
  readonly placed = new Map<Guest, number>();

  readonly #tree: RoomTree;
  readonly #closed: Uint8Array;
  readonly #guestsIn: Set<Guest>[];
  readonly #barriers = new Map<string, Uint8Array>();
  /** Per kind of guest, the bins before this one have turned it away. Good while room only shrinks. */
  readonly #cursors = new Map<string, number>();
  readonly #undos: (() => void)[] = [];

  constructor(
    readonly bins: readonly Bin[],
    readonly company: Company,
  ) {
    this.#tree = new RoomTree(bins.length);
    this.#closed = new Uint8Array(bins.length);
    this.#guestsIn = bins.map(() => new Set());
    for (const position of bins.keys()) this.#refresh(position);
  }

  /** A point to roll back to. */
  get mark(): number {
    return this.#undos.length;
  }

  rollBack(mark: number): void {
    while (this.#undos.length > mark) this.#undos.pop()!();
    this.#cursors.clear();
  }

  guestsIn(position: number): Guest[] {
    return [...this.#guestsIn[position]!];
  }

  close(position: number): void {
    const before = this.#closed[position]!;
    const set = (closed: number) => {
      this.#closed[position] = closed;
      this.#refresh(position);
    };
    set(1);
    this.#undos.push(() => set(before));
  }

  put(guest: Guest, position: number): void {
    this.#change(guest, position, 1);
    this.#undos.push(() => this.#change(guest, position, -1));
  }

  /** Takes back a guest that was put somewhere. */
  take(guest: Guest): void {
    const position = this.placed.get(guest)!;
    this.#change(guest, position, -1);
    this.#undos.push(() => this.#change(guest, position, 1));
    this.#cursors.clear();
  }

  /** Takes one of the snapshot's workloads out of its groups. */
  uproot({ memberships }: Guest, site: Site): void {
    if (memberships.length === 0) return;
    this.company.add(memberships, site, -1);
    this.#undos.push(() => this.company.add(memberships, site, 1));
    this.#cursors.clear();
  }

  obstacle(guest: Guest, bin: Bin): Obstacle | undefined {
    const found = labelObstacle(guest, bin) ?? lackOfRoom(guest, bin.free);
    if (found) return found;
    const rule = this.company.brokenRule(guest.memberships, bin);
    if (rule) {
      const problem = `would break the rule that keeps "${rule.group}" ${rule.mode}`;
      return { code: `AFFINITY_${rule.mode.toUpperCase()}`, problem };
    }
    const { node } = bin;
    const filter =
      node === undefined ? undefined : guest.filters?.find((check) => !check.passes(node));
    return filter && { code: filter.code, problem: filter.problem(node!) };
  }

  fits(guest: Guest, position: number): boolean {
    const bin = this.bins[position]!;
    return this.#closed[position] === 0 && !labelObstacle(guest, bin) && this.#takes(guest, bin);
  }

  /** The first bin from `from` on that takes the guest. */
  find(guest: Guest, from = 0): number | undefined {
    const barriers = this.#barriers.get(guest.signature) ?? this.#tree.newBarriers();
    this.#barriers.set(guest.signature, barriers);
    const kind = from === 0 ? kindOf(guest) : undefined;
    const start = kind === undefined ? from : (this.#cursors.get(kind) ?? 0);
    const found = this.#tree.first(guest.spec, start, barriers, (position) => {
      const bin = this.bins[position]!;
      if (labelObstacle(guest, bin)) return 'never';
      return this.#takes(guest, bin) ? 'yes' : 'no';
    });
    if (kind !== undefined) this.#cursors.set(kind, found ?? this.bins.length);
    return found;
  }

  /**
   * Puts all of the guests somewhere, or none. Where first fit fails it tries other bins for the
   * earlier ones, for as long as the budget lasts. Returns the guest that it got stuck on, if any.
   */
  putAll(guests: readonly Guest[], budget: Budget): Guest | undefined {
    const start = this.mark;
    let [next, from, furthest] = [0, 0, 0];
    while (next < guests.length) {
      const position = this.find(guests[next]!, from);
      if (position !== undefined) {
        this.put(guests[next]!, position);
        [next, from] = [next + 1, 0];
        furthest = Math.max(furthest, next);
      } else if (next === 0 || budget.steps <= 0) {
        if (next > 0) this.rollBack(start);
        return guests[furthest];
      } else {
        budget.steps--;
        from = this.placed.get(guests[--next]!)! + 1;
        this.rollBack(start + next);
      }
    }
    return undefined;
  }

  #takes(guest: Guest, bin: Bin): boolean {
    const { node } = bin;
    return (
      hasRoom(guest, bin.free) &&
      !this.company.brokenRule(guest.memberships, bin) &&
      (node === undefined || (guest.filters?.every((check) => check.passes(node)) ?? true))
    );
  }

  #change(guest: Guest, position: number, sign: 1 | -1): void {
    const bin = this.bins[position]!;
    occupy(bin.free, guest, sign);
    this.company.add(guest.memberships, bin, sign);
    if (sign === 1) {
      this.placed.set(guest, position);
      this.#guestsIn[position]!.add(guest);
    } else {
      this.placed.delete(guest);
      this.#guestsIn[position]!.delete(guest);
    }
    this.#refresh(position);
  }

  #refresh(position: number): void {
    const { cpuCores, memoryMiB, workloads } = this.bins[position]!.free;
    if (this.#closed[position] === 1 || workloads < 1)
      this.#tree.set(position, -Infinity, -Infinity);
    else this.#tree.set(position, Math.max(0, cpuCores) + SLACK, Math.max(0, memoryMiB) + SLACK);
  }
}

/**
 * Equal for guests that the tree cannot tell apart from the bins that turn them away. Undefined for
 * the others, and where a later arrival could open a bin.
 */
function kindOf({ spec, extra, signature, memberships, filters }: Guest): string | undefined {
  if (memberships.length === 0 && Object.keys(extra).length === 0) return undefined;
  if (filters || memberships.some(({ rule }) => rule.mode === 'together')) return undefined;
  return JSON.stringify([spec.cpuCores, spec.memoryMiB, extra, signature, memberships]);
}
