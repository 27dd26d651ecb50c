/** A code's meaning, and what to do about it if anything can be done. */
export type Entry = readonly [meaning: string, remedy?: string];

export interface CodeTable {
  readonly heading: string;
  /** Where the codes appear. */
  readonly about: string;
  readonly codes: Readonly<Record<string, Entry>>;
}
