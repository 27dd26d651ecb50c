/** Where a decision was made, and by which strategy. */
export interface Origin {
  /** Null when it was not stored. */
  readonly id: string | null;
  /** Null for a file. */
  readonly clusterId: string | null;
  readonly strategy: string;
  readonly strategyVersion: string;
  readonly options: unknown;
}

export const ORIGIN_FIELDS = 'id clusterId strategy strategyVersion options';
