import type { MigrateRequest } from '@berth/sdk';
import type { Check } from '../fit/check.js';
import { explainNearestMiss } from '../fit/explain.js';
import { cooldownChecks } from '../fit/fit.js';
import { fullnessOf, type Fullness } from '../fit/safe-limits.js';
import { narrow, screenAmong } from '../fit/screen.js';
import type { Purpose } from '../ledger/move.js';
import type { MoveRules, Context } from '../context.js';
import { Balance, type Usage } from './balance.js';
import { costOf } from './cost.js';
import { Party } from './party.js';

/** Workloads that move as one, as ascending positions. The first stands for them all. */
export type Members = readonly number[];

export interface Offer {
  readonly parties: readonly Members[];
  /** By first member. The filter plugins' checks, and any that the plan adds. */
  readonly filters: ReadonlyMap<number, readonly Check[]>;
  /** A mend or an evacuation gives a preference up when it must. Balance is not worth breaking one for. */
  readonly purpose: Purpose;
  /** For an evacuation that would strand a workload if it kept to the limits wherever it could. */
  readonly ignoresLimits?: boolean;
}

/** The cluster as a plan's moves leave it, and the moves that are open next. */
export class Board implements MoveRules {
  readonly balance: Balance;
  readonly #parked: Balance;
  readonly #atStart: Fullness;
  readonly #moved = new Set<number>();
  readonly #undos: (() => void)[] = [];
  #offer: Offer = { parties: [], filters: new Map(), purpose: 'balance' };

  constructor(
    private readonly context: Context,
    usage: Usage,
    private readonly evacuating: ReadonlySet<number> = new Set(),
  ) {
    const counted = context.state.ready.slice();
    for (const node of evacuating) counted[node] = 0;
    this.balance = new Balance(context.state, usage, counted);
    this.#parked = new Balance(context.state, 'parked', counted);
    this.#atStart = fullnessOf(context);
  }

  /** Opens these parties' moves and no others, and describes them for the strategy. */
  offer(offer: Offer, maxMigrations: number): MigrateRequest {
    this.#offer = offer;
    const { parties, purpose } = offer;
    const required = purpose !== 'balance';
    const { index, snapshot } = this.context.state;
    // A stopped workload changes no load, so every target would tie.
    const stopped =
      required && parties[0]!.every((member) => snapshot.workloads[member]!.state !== 'running');
    const loads = stopped ? this.#parked : this.balance;

    const workload = new Int32Array(parties.length);
    const node = new Int32Array(parties.length);
    const migrations = new Int32Array(parties.length);
    const cpuCores = new Float64Array(parties.length);
    const memoryMiB = new Float64Array(parties.length);
    const costGiB = new Float64Array(parties.length);
    parties.forEach((members, entry) => {
      workload[entry] = members[0]!;
      node[entry] = index.nodeOf[members[0]!]!;
      migrations[entry] = members.length;
      cpuCores[entry] = loads.cpuCoresOf(members);
      memoryMiB[entry] = loads.memoryMiBOf(members);
      for (const member of members) {
        const cost = costOf(this.context, member);
        costGiB[entry]! += cost.memoryMiB / 1024 + cost.diskGiB;
      }
    });
    return {
      movables: { workload, node, migrations, cpuCores, memoryMiB, costGiB },
      loads: { counted: loads.counted, cpuCores: loads.cpuCores, memoryMiB: loads.memoryMiB },
      maxMigrations,
      required,
    };
  }

  /** Undefined unless it is on offer and has not moved yet. */
  membersOf(workload: number): Members | undefined {
    if (this.#moved.has(workload)) return undefined;
    const { parties } = this.#offer;
    let [low, high] = [0, parties.length - 1];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (parties[middle]![0]! < workload) low = middle + 1;
      else high = middle;
    }
    return parties[low]?.[0] === workload ? parties[low] : undefined;
  }

  targets(workload: number): Int32Array {
    const party = this.#party(workload);
    if (!party) return new Int32Array();
    const allowed = this.#allowed(party);
    return this.#offer.purpose === 'balance' ? allowed : narrow(allowed, party.preferences()).kept;
  }

  fits(workload: number, node: number): boolean {
    if (!Number.isInteger(node) || this.balance.counted[node] !== 1) return false;
    const party = this.#party(workload);
    if (party === undefined || node === party.source) return false;
    return this.#offer.purpose === 'evacuate'
      ? this.#allowed(party).includes(node)
      : this.#checks(party).every((check) => check.passes(node));
  }

  /** The limits on a party's target: hard in a rebalance, and in an evacuation while any node passes. */
  limitsOn(party: Party): Check[] {
    return this.evacuating.size > 0
      ? party.evacuationLimits(this.evacuating)
      : party.reliefLimits(this.#atStart);
  }

  /** The limits that a move which fits would pass. */
  limitsPassedBy(workload: number, node: number): Check[] {
    if (this.#offer.purpose !== 'evacuate') return [];
    return this.limitsOn(this.#party(workload)!).filter((limit) => !limit.passes(node));
  }

  /** Why a party that is on offer has no target. */
  nearestMiss(workload: number): string {
    const party = this.#party(workload)!;
    const others = [...this.context.state.ready.keys()].filter(
      (node) => node !== party.source && !this.evacuating.has(node),
    );
    const miss = explainNearestMiss(this.context.state, '', this.#checks(party), others);
    return miss?.message ?? 'there is no other node';
  }

  /** The move must fit. */
  apply(workload: number, node: number): void {
    const members = this.membersOf(workload)!;
    const party = this.#party(workload)!;
    const draft = party.moveTo(node);
    const ways = [this.balance, this.#parked].map((loads) =>
      loads.move(members, party.source, node),
    );
    this.#moved.add(workload);
    this.#undos.push(() => {
      draft.revert();
      for (const back of ways) back();
      this.#moved.delete(workload);
    });
  }

  undo(): void {
    this.#undos.pop()?.();
  }

  undoAll(): void {
    while (this.#undos.length > 0) this.undo();
  }

  #party(workload: number): Party | undefined {
    const members = this.membersOf(workload);
    return members && new Party(this.context, members, this.#offer.filters.get(workload));
  }

  #countedBut(source: number): Int32Array {
    const { counted } = this.balance;
    const nodes = new Int32Array(counted.length);
    let count = 0;
    for (let node = 0; node < counted.length; node++) {
      if (counted[node] === 1 && node !== source) nodes[count++] = node;
    }
    return nodes.subarray(0, count);
  }

  #allowed(party: Party): Int32Array {
    const { purpose, ignoresLimits } = this.#offer;
    const { kept } = screenAmong(this.#countedBut(party.source), this.#checks(party));
    return purpose === 'evacuate' && !ignoresLimits
      ? narrow(kept, [
          ...party.promiseLimits(),
          ...cooldownChecks(this.context),
          ...this.limitsOn(party),
        ]).kept
      : kept;
  }

  #checks(party: Party): readonly Check[] {
    const { purpose } = this.#offer;
    if (purpose === 'evacuate') return party.checks();
    const preferences = purpose === 'balance' ? party.preferences() : [];
    return [...party.checks(), ...preferences, ...this.limitsOn(party)];
  }
}
