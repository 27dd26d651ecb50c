export interface ScaleOrder {
  readonly poolId: string;
  readonly flavorId: string;
  readonly zone?: string;
  /** How many nodes to add. */
  readonly count: number;
  /**
   * Given to `send`, on the clock of `Date.now()`. A request must have no effect after this time,
   * because Berth may then send the pool's next order. Make it expire, or give it a precondition.
   */
  readonly expiresAt?: number;
  /** No later order has been sent to the pool, so none explains a change in it. */
  readonly isLatest?: boolean;
}

/** The backend has done nothing, or will do no more. */
export interface ScaleRefusal {
  readonly refused: string;
  /** Sold out or over quota: the flavor cools down, and Berth falls back to another. */
  readonly outOfCapacity: boolean;
  /** How many of the order's nodes are coming all the same. Left out, none. */
  readonly delivered?: number;
  /** Another order could do harm: Berth grows the pool no more until an operator clears its cooldowns. */
  readonly halt?: boolean;
}

export type ScaleProgress =
  /** The backend has the order and has not given up. Berth itself sees the nodes arrive. */
  | { readonly state: 'ordered' }
  /** The backend shows no trace of it, so Berth calls `send` again. */
  | { readonly state: 'absent' }
  /** `delivered` of the order's nodes exist or are being built, and the rest will not come. */
  | ({ readonly state: 'failed'; readonly delivered: number } & ScaleRefusal);

/**
 * Grows pools. It keeps nothing between calls, and a method that throws is called again later, so
 * throw on throttling and outages. Berth has one order per pool at a time between `prepare` and a
 * `send` or `progress` that shows the backend to have it. After a `send` that threw or never
 * returned, the next order also waits until that one's `expiresAt` has passed.
 */
export interface Scaler {
  /**
   * Reads the pool, checks its limits and works out the absolute size to ask for. It changes
   * nothing. The `ticket` says all that the other methods need, and is stored before `send`.
   */
  prepare(
    order: ScaleOrder,
    signal: AbortSignal,
  ): Promise<{ readonly ticket: string } | ScaleRefusal>;
  /** Reads the pool again and asks for the ticket's size. It never shrinks a pool, nor adds twice. */
  send(order: ScaleOrder, ticket: string, signal: AbortSignal): Promise<ScaleRefusal | undefined>;
  progress(order: ScaleOrder, ticket: string, signal: AbortSignal): Promise<ScaleProgress>;
}
