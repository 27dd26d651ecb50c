import type { Policy } from '../policy/policy.js';
import { FINDING_CODES } from '../policy/findings.js';

/** Worst first. */
export const SEVERITIES = ['CRITICAL', 'WARNING', 'INFO'] as const;
export type Severity = (typeof SEVERITIES)[number];

/** Something that needs attention. */
export interface Finding {
  /** The same for as long as the finding is about the same thing, whatever its figures. */
  readonly key: string;
  readonly code: (typeof FINDING_CODES)[number];
  readonly severity: Severity;
  readonly nodeId: string | null;
  readonly workloadIds: readonly string[];
  readonly decisionId: string | null;
  readonly message: string;
  readonly fix: string;
  /** Nobody is told of it until it has lasted this long, since it often passes by itself. */
  readonly quietSeconds: number;
}

/** The findings that are open already, by key. Those close at a lower level than they open at. */
export type OpenFindings = ReadonlyMap<string, Severity>;

export const findingKey = (code: Finding['code'], subject: string) => `${code}\n${subject}`;

export function findingOf(
  code: Finding['code'],
  subject: string,
  fields: Pick<Finding, 'severity' | 'message' | 'fix'> & Partial<Finding>,
): Finding {
  const usual = { nodeId: null, workloadIds: [], decisionId: null, quietSeconds: 0 };
  return { key: findingKey(code, subject), code, ...usual, ...fields };
}

export const isWorse = (a: Severity, b: Severity) => SEVERITIES.indexOf(a) < SEVERITIES.indexOf(b);

export function worstFirst(a: Finding, b: Finding): number {
  return (
    SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity) ||
    FINDING_CODES.indexOf(a.code) - FINDING_CODES.indexOf(b.code)
  );
}

export const isWanted = ({ findings }: Policy, code: Finding['code']) =>
  !findings.ignore.includes(code);
