import type { Amounts } from '@berth/sdk';
import type { LedgerEvent } from '../ledger/ledger.js';
import { countedAt, countedFor, type Countable, type Counted } from './counted.js';
import { Tally } from './tally.js';

const ZERO = new Float64Array(1);

/** What each tenant has in a cluster. It counts a snapshot once, and then only what each event touches. */
export class TenantUse {
  readonly #sums = new Map<string, Map<string, Tally>>();
  #changed = new Set<string>();

  constructor(private readonly state: Countable) {
    const { index, ledger } = state;
    for (let at = 0; at < index.snapshot.workloads.length; at++) this.#add(countedAt(state, at), 1);
    for (const id of ledger.reservations.keys()) this.#add(countedFor(state, id), 1);
  }

  /** Those that have anything. */
  tenants(): string[] {
    return [...this.#sums.keys()];
  }

  /** It leaves out the resources of which the tenant has none. */
  of(tenant: string): Amounts {
    const use: Record<string, number> = {};
    for (const [resource, { values }] of this.#sums.get(tenant) ?? [])
      if (values[0]! > 0) use[resource] = values[0]!;
    return use;
  }

  /** The tenants whose use events may have changed since the last call. */
  takeChanged(): Set<string> {
    const changed = this.#changed;
    this.#changed = new Set();
    return changed;
  }

  /** `apply` makes the state follow the event. */
  follow(event: LedgerEvent, apply: () => void): void {
    const count = this.#touchedBy(event);
    const before = count?.() ?? [];
    apply();
    for (const [counted, sign] of [
      [before, -1],
      [count?.() ?? [], 1],
    ] as const)
      for (const one of counted) {
        this.#add(one, sign);
        if (one) this.#changed.add(one.tenant);
      }
  }

  /** Gives a function that counts all that an event can change: what has its name or its id. */
  #touchedBy(event: LedgerEvent): (() => (Counted | undefined)[]) | undefined {
    if ('actionId' in event || !('reservationId' in event || 'workloadId' in event))
      return undefined;
    const { state } = this;
    const { index, ledger } = state;
    const id = 'reservationId' in event ? event.reservationId : undefined;
    const subject =
      ledger.reservations.get(id ?? '') ??
      ('reservation' in event ? event.reservation : 'revived' in event ? event.revived : undefined);
    const workloadId = ('workloadId' in event ? event.workloadId : subject?.workloadId) ?? '';
    const shown = index.shownAs(workloadId);
    const names = [subject?.workload.name, shown?.name].filter((name) => name !== undefined);

    const ids = new Set([
      id,
      ledger.claimsByWorkloadId.get(workloadId),
      ...names.map((name) => ledger.claimsByName.get(name)),
    ]);
    // A hold goes by its name only while one workload has that name.
    const positions = new Set([
      index.workloadPosition(workloadId),
      ...names.map((name) => index.workloadsNamed(name)[0]),
    ]);
    return () => [
      ...[...ids].map((one) => (one === undefined ? undefined : countedFor(state, one))),
      ...[...positions].map((one) => (one === undefined ? undefined : countedAt(state, one))),
    ];
  }

  #add(counted: Counted | undefined, sign: 1 | -1): void {
    if (!counted) return;
    const { tenant, use } = counted;
    let sums = this.#sums.get(tenant);
    if (!sums) this.#sums.set(tenant, (sums = new Map()));
    for (const resource in use) {
      if (use[resource] === 0) continue;
      let sum = sums.get(resource);
      if (!sum) sums.set(resource, (sum = new Tally(ZERO)));
      sum.add(0, use[resource]!, sign);
    }
    if (sign === -1 && sums.get('workloads')!.values[0] === 0) this.#sums.delete(tenant);
  }
}
