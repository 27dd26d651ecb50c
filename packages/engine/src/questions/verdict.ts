import type { Check } from '../constraints/check.js';

export interface Reason {
  readonly code: string;
  readonly message: string;
}

/** One term of a score, on the node in question and on the one that won. */
export interface TermGap {
  readonly name: string;
  readonly value: number;
  readonly points: number;
  readonly chosenValue: number;
  readonly chosenPoints: number;
}

/** What became of one node, for one workload where the question has any. */
export interface NodeVerdict extends Reason {
  readonly workload: string | null;
  readonly chosenNodeId: string | null;
  /** Every rule that it fails. The first is the verdict. */
  readonly rules: readonly Reason[];
  /** Its place among the candidates, from 1. */
  readonly rank?: number;
  readonly score?: number;
  readonly chosenScore?: number;
  /** How much worse it is than the chosen one. */
  readonly gap?: number;
  readonly terms?: readonly TermGap[];
}

export type Subject = Pick<NodeVerdict, 'workload' | 'chosenNodeId'>;

/** Undefined when the node passes every check. */
export function ruledOut(
  subject: Subject,
  nodeName: string,
  node: number,
  checks: readonly Check[],
): NodeVerdict | undefined {
  const failed = checks.filter((check) => !check.passes(node));
  // Nothing else can be said of a node that has no figures.
  const told =
    failed[0] && /^(NODE_OFFLINE|NODE_JOINING|UNKNOWN_FIGURES)$/.test(failed[0].code)
      ? failed.slice(0, 1)
      : failed;
  const rules = told.map((check) => ({
    code: check.code,
    message: `${nodeName} ${check.problem(node)}.`,
  }));
  return rules[0] && { ...subject, ...rules[0], rules };
}

export function verdictOf(subject: Subject, code: string, message: string): NodeVerdict {
  return { ...subject, code, message, rules: [] };
}
