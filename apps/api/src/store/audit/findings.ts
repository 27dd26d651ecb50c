export type ProblemCode =
  | 'ENTRY_ALTERED'
  | 'ENTRY_MISSING'
  | 'HEAD_MISMATCH'
  | 'KEPT_HEAD_MISMATCH'
  | 'KEPT_HEAD_PRUNED'
  | 'CHECKPOINT_ALTERED'
  | 'SNAPSHOT_ALTERED'
  | 'POLICY_ALTERED'
  | 'ROW_ALTERED';

export interface Problem {
  readonly code: ProblemCode;
  readonly sequence: number | null;
  readonly message: string;
}

const MAX_LISTED = 100;

/** Counts every problem of one log, and lists the first. */
export class Findings {
  readonly problems: Problem[] = [];
  count = 0;

  add(code: ProblemCode, sequence: number | null, message: string): void {
    if (this.count++ < MAX_LISTED) this.problems.push({ code, sequence, message });
  }
}
