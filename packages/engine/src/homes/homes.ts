import type { Obstacle } from '../migrate/mobility.js';
import { checkObstacle, hasRoom, labelObstacle, lackOfRoom, occupy, type Bin } from './bin.js';
import { breaks, type Bond, type Company, type Site } from './company.js';
import { Finder } from './finder.js';
import type { Guest } from './guest.js';

/** Steps that a search may still take. Effort is counted, never timed, so that it replays. */
export interface Budget {
  steps: number;
}

/** Packs guests onto bins by allocation, first fit in the bins' order. Every change can be undone. */
export class Homes {
  /** Each guest's bin. One that is taken back keeps its key, since deleting is slow in a large Map. */
  readonly #homes = new Map<Guest, number | undefined>();
  #guestCount = 0;
  readonly #finder: Finder;
  readonly #closed: Uint8Array;
  readonly #guestsIn: (Guest[] | undefined)[];
  readonly #undos: (() => void)[] = [];

  constructor(
    readonly bins: readonly Bin[],
    readonly company: Company,
  ) {
    this.#closed = new Uint8Array(bins.length);
    this.#guestsIn = bins.map(() => undefined);
    this.#finder = new Finder(bins, (position) =>
      this.#closed[position] === 1 ? undefined : bins[position]!.free,
    );
  }

  positionOf(id: string): number | undefined {
    return this.#finder.positionOf(id);
  }

  homeOf(guest: Guest): number | undefined {
    return this.#homes.get(guest);
  }

  /** How many have been put somewhere. */
  get guestCount(): number {
    return this.#guestCount;
  }

  /** A point to roll back to. */
  get mark(): number {
    return this.#undos.length;
  }

  rollBack(mark: number): void {
    while (this.#undos.length > mark) this.#undos.pop()!();
  }

  guestsIn(position: number): Guest[] {
    return [...(this.#guestsIn[position] ?? [])];
  }

  close(position: number): void {
    if (this.#closed[position] === 1) return;
    this.#closed[position] = 1;
    this.#finder.filled(position);
    this.#undos.push(() => {
      this.#closed[position] = 0;
      this.#finder.freed(position);
    });
  }

  put(guest: Guest, position: number): void {
    this.#change(guest, position, 1);
    this.#undos.push(() => this.#change(guest, position, -1));
  }

  /** Takes back a guest that was put somewhere. */
  take(guest: Guest): void {
    const position = this.homeOf(guest)!;
    this.#change(guest, position, -1);
    this.#undos.push(() => this.#change(guest, position, 1));
  }

  /** Takes one of the snapshot's workloads out of its groups. Its node must be no open bin. */
  uproot({ memberships }: Guest, site: Site): void {
    if (memberships.length === 0) return;
    this.company.add(memberships, site, -1);
    this.#undos.push(() => this.company.add(memberships, site, 1));
  }

  obstacle(guest: Guest, bin: Bin): Obstacle | undefined {
    const found = labelObstacle(guest, bin) ?? lackOfRoom(guest, bin.free);
    if (found) return found;
    const rule = this.company.brokenRule(guest.memberships, bin);
    if (rule) {
      const problem = `would break the rule that keeps "${rule.group}" ${rule.mode}`;
      return { code: `AFFINITY_${rule.mode.toUpperCase()}`, problem };
    }
    return checkObstacle(guest, bin);
  }

  fits(guest: Guest, position: number): boolean {
    return this.#fits(guest, this.company.bondsOf(guest.memberships), position);
  }

  /** The first bin from `from` on that takes the guest. */
  find(guest: Guest, from = 0): number | undefined {
    const bonds = this.company.bondsOf(guest.memberships);
    return this.#finder.first(guest, bonds, from, (position) => this.#fits(guest, bonds, position));
  }

  /** Puts each guest into the bin that is named for it, or else none anywhere. */
  putEach(guests: readonly Guest[], binFor: (guest: Guest) => number | undefined): boolean {
    const start = this.mark;
    for (const guest of guests) {
      const position = binFor(guest);
      if (position === undefined || !this.fits(guest, position)) {
        this.rollBack(start);
        return false;
      }
      this.put(guest, position);
    }
    return true;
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
        from = this.homeOf(guests[--next]!)! + 1;
        this.rollBack(start + next);
      }
    }
    return undefined;
  }

  #fits(guest: Guest, bonds: readonly Bond[], position: number): boolean {
    const bin = this.bins[position]!;
    const { node } = bin;
    return (
      this.#closed[position] === 0 &&
      hasRoom(guest, bin.free) &&
      !bonds.some((bond) => breaks(bond, bin)) &&
      !labelObstacle(guest, bin) &&
      (node === undefined || (guest.checks?.every((check) => check.passes(node)) ?? true))
    );
  }

  #change(guest: Guest, position: number, sign: 1 | -1): void {
    const bin = this.bins[position]!;
    occupy(bin.free, guest, sign);
    this.company.add(guest.memberships, bin, sign);
    this.#homes.set(guest, sign === 1 ? position : undefined);
    this.#guestCount += sign;
    const others = (this.#guestsIn[position] ??= []);
    if (sign === 1) {
      others.push(guest);
      this.#finder.filled(position);
    } else {
      others.splice(others.lastIndexOf(guest), 1);
      this.#finder.freed(position);
    }
  }
}
