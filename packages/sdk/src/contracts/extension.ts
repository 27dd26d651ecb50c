import type { z } from 'zod';

/** What strategies, filters and connectors have in common. */
export interface Extension<Options = unknown> {
  /** What users write to choose it, such as `weighted-score`. */
  readonly name: string;
  readonly description?: string;
  /** Checks its options and fills in their defaults. Left out, it takes none. */
  readonly options?: z.ZodType<Options>;
}
