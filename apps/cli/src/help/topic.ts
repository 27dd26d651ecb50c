/** What a command's help says after its flags. The reference in docs/ is made from the same. */
export interface CommandHelp {
  readonly examples: readonly string[];
  /** Paragraphs. */
  readonly notes?: readonly string[];
  /** Only where they differ from 0 for success and 1 for an error. */
  readonly exitCodes?: Readonly<Record<number, string>>;
}

/** Commands that are listed under one heading, each by its words after `berth`. */
export interface Topic {
  readonly heading: string;
  readonly commands: Readonly<Record<string, CommandHelp>>;
}

export const PLAN_EXIT_CODES = {
  0: 'There is a whole plan, or nothing to do.',
  1: 'There was an error, or an action failed or was cancelled.',
  2: 'The outcome is `PARTIAL`, `NO_FIT` or `COOLING_DOWN`.',
};
