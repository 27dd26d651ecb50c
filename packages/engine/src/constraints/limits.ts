// A limit on a sum: a node may take no more of something than a multiple of its size.
import { formatPercent, type Rounding } from '../text/format.js';
import { SLACK, type Check } from './check.js';
import type { Demand } from './demand.js';

export interface Wording {
  readonly code: string;
  format(amount: number, rounding: Rounding): string;
  /** Follows an amount: "9 GiB of memory free". */
  readonly whatIsFree: string;
  /** Follows an amount: "2.1 GiB more memory". */
  readonly whatIsMissing: string;
}

/** Its columns are by node, and `taken` follows the state. */
export interface Limit {
  readonly wording: Wording;
  needOf(need: Demand['need']): number;
  readonly total: Float64Array;
  readonly reserve: number;
  /** The multiple of the total, less the reserve, that may be taken. */
  readonly ratio: number;
  readonly taken: Float64Array;
}

/** Negative on a node that is already over. */
export function freeOf({ total, reserve, ratio, taken }: Limit, node: number): number {
  return (total[node]! - reserve) * ratio - taken[node]!;
}

/** How full a node would be with `more`. */
export function shareOf({ total, reserve, taken }: Limit, node: number, more = 0): number {
  return (taken[node]! + more) / Math.max(total[node]! - reserve, SLACK);
}

export function howManyFit(free: number, need: number): number {
  return need > 0 ? Math.max(0, Math.floor((free + SLACK) / need)) : Infinity;
}

export class LimitCheck implements Check {
  readonly code: string;

  constructor(
    readonly limit: Limit,
    readonly need: number,
    /** Where this one is at least as short, it alone is reported. */
    private readonly impliedBy?: LimitCheck,
  ) {
    this.code = limit.wording.code;
  }

  passes(node: number): boolean {
    const missing = this.#missing(node);
    return (
      missing <= SLACK || (this.impliedBy !== undefined && missing <= this.impliedBy.#missing(node))
    );
  }

  problem(node: number): string {
    const { wording } = this.limit;
    const free = wording.format(freeOf(this.limit, node), 'down');
    return `has ${free} ${wording.whatIsFree}, and the workload needs ${wording.format(this.need, 'up')}`;
  }

  shortfall(node: number) {
    const [missing, { wording }] = [this.#missing(node), this.limit];
    return {
      share: missing / Math.max(this.need, SLACK),
      remedy: () => `${wording.format(missing, 'up')} ${wording.whatIsMissing}`,
    };
  }

  /** Whether the node would pass if it were empty. */
  couldPass(node: number): boolean {
    return this.need <= freeOf(this.limit, node) + this.limit.taken[node]! + SLACK;
  }

  #missing(node: number): number {
    return this.need - freeOf(this.limit, node);
  }
}

/** Says how full the node would be, which tells more than an amount where a limit may give way. */
export class ShareCheck extends LimitCheck {
  constructor(
    limit: Limit,
    need: number,
    /** Follows a percentage. */
    private readonly what: string,
  ) {
    super(limit, need);
  }

  override problem(node: number): string {
    return `would have ${formatPercent(shareOf(this.limit, node, this.need), 'up')} ${this.what}`;
  }
}

/** Whether a node would pass the checks if it had nothing on it, other workloads' rules aside. */
export function couldFit(checks: readonly Check[], node: number): boolean {
  return checks.every((check) =>
    check instanceof LimitCheck ? check.couldPass(node) : check.passes(node),
  );
}

/** As in Kubernetes, a need of nothing fits even a node that is over. */
export function limitChecks(
  limits: readonly Limit[],
  { need }: Demand,
  impliedBy?: (limit: Limit) => LimitCheck | undefined,
): Check[] {
  const checks: Check[] = [];
  for (const limit of limits) {
    const amount = limit.needOf(need);
    if (amount > 0) checks.push(new LimitCheck(limit, amount, impliedBy?.(limit)));
  }
  return checks;
}
